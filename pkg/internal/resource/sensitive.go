package resource

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// Copy says that a provider writes the value of one attribute, or a part of it, into another.
type Copy struct{ From, To string }

// tagCopies holds for every type. Each tag is in both attributes, so a mark on either counts for both.
var tagCopies = []Copy{
	{From: "tags", To: "tags_all"},
	{From: "tags_all", To: "tags"},
}

// MarkSensitiveCopies returns a resource's attributes with declared.Sensitive also on the provider's copies of what is
// sensitive. Terraform marks only what the configuration sets, so a secret in tags is in clear in tags_all.
//
// It takes any type, Wanted or not, and does not change raw. An ARN or an id is never marked for the name that is in it:
// it is the resource's identity, which Terraform and AWS both show.
func MarkSensitiveCopies(resourceType string, raw declared.Values) declared.Values {
	copies := tagCopies
	if t := TypeNamed(resourceType); t != nil {
		copies = slices.Concat(copies, t.Copies)
	}
	marked := maps.Clone(raw)
	for _, c := range copies {
		original, hasOriginal := raw[c.From]
		duplicate, hasDuplicate := marked[c.To]
		if hasOriginal && hasDuplicate && original.ContainsMarked() {
			marked[c.To] = markLike(original, duplicate)
		}
	}
	return marked
}

// markLike marks the keys of duplicate that are marked in original. Unless both are maps, it marks all of duplicate.
func markLike(original, duplicate cty.Value) cty.Value {
	// What is not set has no secret to copy, and none can be in it.
	if original.IsNull() || duplicate.IsNull() {
		return duplicate
	}
	originalEntries, originalIsMap := declared.AsObject(original)
	entries, duplicateIsMap := declared.AsObject(duplicate)
	if !originalIsMap || !duplicateIsMap {
		return duplicate.Mark(declared.Sensitive)
	}
	for key, entry := range entries {
		if source, has := originalEntries[key]; has && source.ContainsMarked() {
			entries[key] = entry.Mark(declared.Sensitive)
		}
	}
	return cty.ObjectVal(entries)
}
