package resource

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// attributeCopy says that a provider writes the value of one attribute, or a part of it, into another.
type attributeCopy struct{ from, to string }

// tagCopies holds for every type. Each tag is in both attributes, so a mark on either counts for both.
var tagCopies = []attributeCopy{
	{from: "tags", to: "tags_all"},
	{from: "tags_all", to: "tags"},
}

// MarkSensitiveCopies returns a resource's attributes with declared.Sensitive also on the provider's copies of what is
// sensitive. Terraform marks only what the configuration sets, so a secret in tags is in clear in tags_all.
//
// It takes any type, Wanted or not, and does not change raw. An ARN or an id is never marked for the name that is in it:
// it is the resource's identity, which Terraform and AWS both show.
func MarkSensitiveCopies(resourceType string, raw declared.Values) declared.Values {
	marked := maps.Clone(raw)
	for _, copies := range [][]attributeCopy{tagCopies, copiesOf(resourceType)} {
		for _, c := range copies {
			original, hasOriginal := raw[c.from]
			duplicate, hasDuplicate := marked[c.to]
			if hasOriginal && hasDuplicate && original.ContainsMarked() {
				marked[c.to] = markLike(original, duplicate)
			}
		}
	}
	return marked
}

// markLike marks the keys of duplicate that are marked in original. Unless both are maps, it marks all of duplicate.
func markLike(original, duplicate cty.Value) cty.Value {
	if duplicate.IsNull() {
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

func copiesOf(resourceType string) []attributeCopy {
	if resourceType != "aws_acm_certificate" {
		return nil
	}
	return []attributeCopy{
		{from: "domain_name", to: "subject_alternative_names"},
		{from: "domain_name", to: "domain_validation_options"},
		{from: "subject_alternative_names", to: "domain_validation_options"},
	}
}
