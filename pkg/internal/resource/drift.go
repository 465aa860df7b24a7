package resource

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// Argument is one argument of a resource, as its state has it and as it is live. Package drift compares the two.
type Argument struct {
	// Path is dotted, as in scaling_config.min_size or tags.team.
	Path string
	// Stored is unknown where it is sensitive. A text on either side that starts with secret.Hidden is never shown.
	Stored, Live cty.Value
	Match        Match
}

// Match says when the two sides of an Argument differ. Lists are always sets. Inside a block, an attribute that is
// "" or the number 0 is not set, since that is what Terraform writes for one that was left out.
type Match int

const (
	// Exact is for an argument that means something when it is not set. Null, "" and an empty list are all "not set".
	Exact Match = iota
	// IfBothSet is for one that AWS fills in when it is left out, or does not always report. The number 0 is not set.
	IfBothSet
	// Entry is for one entry of a map, such as a tag. Only null is not set: "" is a value like any other.
	Entry
	// Entries is for a whole map of such entries.
	Entries
	// Incidental is IfBothSet for what is told only beside a difference in an argument before it.
	Incidental
)

// comparison gathers the arguments of one resource.
type comparison struct {
	stored    *declared.Resource
	live      declared.Values
	arguments []Argument
}

// add pairs the attributes at some paths. One that the state has no key for is passed over: its provider is older.
func (c *comparison) add(match Match, paths ...string) {
	for _, path := range paths {
		stored, has := valueAt(c.stored.State.Values, path)
		if !has {
			continue
		}
		live, _ := valueAt(c.live, path)
		c.arguments = append(c.arguments, Argument{Path: path, Stored: stored, Live: live, Match: match})
	}
}

// addEntry pairs two values that are not attributes as they stand.
func (c *comparison) addEntry(path string, stored, live cty.Value) {
	c.arguments = append(c.arguments, Argument{Path: path, Stored: stored, Live: live, Match: Entry})
}

// addTags pairs the tags that the state has, and fetches the live ones only if there are any.
// A tag that is only live is no drift: it may be under the provider's ignore_tags, which no state shows.
func (c *comparison) addTags(fetch func() (map[string]string, error)) error {
	all := c.storedTags()
	if !all.IsKnown() {
		c.addEntry("tags", all, declared.Null)
		return nil
	}
	stored, _ := declared.AsObject(all)
	maps.DeleteFunc(stored, func(_ string, tag cty.Value) bool { return tag.IsNull() })
	if len(stored) == 0 || c.stored.Ignores("tags") {
		return nil
	}
	live, err := fetch()
	if err != nil {
		return c.secondary(err)
	}
	for _, key := range slices.Sorted(maps.Keys(stored)) {
		c.addEntry("tags."+key, stored[key], entry(live, key))
	}
	return nil
}

// storedTags returns tags_all, which also has the provider's default tags. Older providers write only tags.
func (c *comparison) storedTags() cty.Value {
	all := c.stored.State.Get("tags_all")
	if entries, _ := declared.AsObject(all); len(entries) > 0 || !all.IsKnown() {
		return all
	}
	return c.stored.State.Get("tags")
}

// secondary returns the error of a further look-up of a resource that has been found.
// Its "not found" contradicts the first answer, so it is left to the next scan to say that the resource is deleted.
func (c *comparison) secondary(err error) error {
	if errors.Is(err, problem.ErrNotFound) {
		return problem.Skip(c.stored.Address + " is not compared in full: it was found, and then was not")
	}
	return err
}

// inFlux is the reason to skip what EKS is working on, as it is during an apply. It is nil for any other status.
func inFlux(stored *declared.Resource, status string) error {
	if !IsInFlux(status) {
		return nil
	}
	return problem.Skip(stored.Address + " is not compared with what is live while it is " + status)
}

// entry returns the value under a key, or null.
func entry(entries map[string]string, key string) cty.Value {
	text, has := entries[key]
	if !has {
		return declared.Null
	}
	return cty.StringVal(text)
}

// valueAt follows a dotted path through blocks that have one item. All that is inside an unknown block is unknown.
func valueAt(attributes declared.Values, path string) (value cty.Value, has bool) {
	name, rest, isNested := strings.Cut(path, ".")
	value, has = attributes[name]
	if !has {
		return declared.Null, false
	}
	if !isNested || !value.IsKnown() {
		return value, true
	}
	items, _ := declared.AsList(value)
	if len(items) != 1 {
		return declared.Null, false
	}
	if !items[0].IsKnown() {
		return declared.Unknown, true
	}
	inner, _ := declared.AsObject(items[0])
	return valueAt(inner, rest)
}
