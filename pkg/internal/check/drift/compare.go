package drift

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/secret"
)

// comparison gathers the differences between a resource's state and what is live.
type comparison struct {
	resource          *declared.Resource
	live              addonconfig.Document
	changed, evidence []string
}

// note records a difference between two canonical values, unless the configuration ignores it.
func (c *comparison) note(path, stored, live string) {
	if stored == live || strings.Contains(stored, declared.LegacyUnknown) || c.resource.Ignores(path) {
		return
	}
	show := func(value string) string {
		if strings.HasPrefix(value, secret.Hidden) {
			return "a value that is not shown"
		}
		return cmp.Or(value, "nothing")
	}
	c.changed = append(c.changed, path)
	if show(stored) == show(live) {
		c.evidence = append(c.evidence, path+" differs. Its values may be secret, and are not shown.")
	} else {
		c.evidence = append(c.evidence, path+": the state has "+show(stored)+", and AWS has "+show(live)+".")
	}
}

// arguments compares attributes for which being empty means something. One that the state has no key for is passed over.
func (c *comparison) arguments(paths ...string) { c.compare(paths, false) }

// ifBothSet compares attributes that AWS fills in when they are left out, or that it does not always report.
func (c *comparison) ifBothSet(paths ...string) { c.compare(paths, true) }

func (c *comparison) compare(paths []string, bothSet bool) {
	for _, path := range paths {
		storedValue, has := at(c.resource.State.Values.Legacy(), path)
		liveValue, _ := at(c.live, path)
		if stored, live := canonical(storedValue), canonical(liveValue); has && (!bothSet || !unset(stored) && !unset(live)) {
			c.note(path, stored, live)
		}
	}
}

// entries compares two maps key by key.
func (c *comparison) entries(path string, stored, live map[string]string) {
	keys := slices.Concat(slices.Collect(maps.Keys(stored)), slices.Collect(maps.Keys(live)))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		c.note(path+"."+key, stored[key], live[key])
	}
}

// tags compares the tags that the state has. One that is only live may be under the provider's ignore_tags, which no state shows.
func (c *comparison) tags(fetch func() (map[string]string, error)) error {
	stored, _ := c.resource.State.Values.Legacy()["tags_all"].(addonconfig.Document)
	if len(stored) == 0 {
		stored, _ = c.resource.State.Values.Legacy()["tags"].(addonconfig.Document)
	}
	if len(stored) == 0 {
		return nil
	}
	live, err := fetch()
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(stored)) {
		c.note("tags."+key, canonical(stored[key]), live[key])
	}
	return nil
}

// at follows a dotted path through blocks that have one item.
func at(values addonconfig.Document, path string) (value any, has bool) {
	key, rest, nested := strings.Cut(path, ".")
	if value, has = values[key]; !nested {
		return value, has
	}
	if blocks := (&declared.Attributes{Values: declared.FromLegacy(values)}).Blocks(key); len(blocks) == 1 {
		return at(blocks[0].Values.Legacy(), rest)
	}
	return nil, false
}

// canonical writes a value so that two which differ only in form are equal: lists are sets, and empty parts are left out.
func canonical(value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return ""
	case []any:
		for _, item := range value {
			parts = append(parts, canonical(item))
		}
		return enclose("[", parts, "]")
	case addonconfig.Document:
		for key, item := range value {
			if text := canonical(item); !unset(text) {
				parts = append(parts, key+" = "+text)
			}
		}
		return enclose("{", parts, "}")
	}
	return fmt.Sprint(value)
}

func unset(canonical string) bool { return canonical == "" || canonical == "0" }

func enclose(open string, parts []string, end string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		return ""
	}
	slices.Sort(parts)
	return open + strings.Join(slices.Compact(parts), ", ") + end
}

func nameSet(names ...string) string {
	for i, name := range names {
		names[i] = strings.ToLower(strings.TrimSuffix(name, "."))
	}
	return enclose("", names, "")
}

func hidden(digest string) string {
	if digest == "" {
		return ""
	}
	return secret.Hidden + digest
}
