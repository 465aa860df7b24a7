package rule

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// valueOf gives a document's value a type. What is unset becomes "", false or empty, and only a number stays null:
// a plan and AWS spell "unset" differently, and one rule must serve both.
func valueOf(value any, t cty.Type) cty.Value {
	if value == declared.LegacyUnknown {
		return cty.UnknownVal(t)
	}
	switch {
	case t == cty.String:
		text, _ := value.(string)
		return cty.StringVal(text)
	case t == cty.Bool:
		return cty.BoolVal(value == true)
	case t == cty.Number:
		return numberOf(value)
	case t.IsListType():
		items, _ := value.([]any)
		if len(items) == 0 {
			return cty.ListValEmpty(t.ElementType())
		}
		values := make([]cty.Value, len(items))
		for i, item := range items {
			values[i] = valueOf(item, t.ElementType())
		}
		return cty.ListVal(values)
	}
	entries, _ := value.(addonconfig.Document)
	values := make(map[string]cty.Value, len(entries))
	if t.IsObjectType() {
		for name, attributeType := range t.AttributeTypes() {
			values[name] = valueOf(entries[name], attributeType)
		}
		return cty.ObjectVal(values)
	}
	if len(entries) == 0 {
		return cty.MapValEmpty(t.ElementType())
	}
	for key, entry := range entries {
		values[key] = valueOf(entry, t.ElementType())
	}
	return cty.MapVal(values)
}

func numberOf(value any) cty.Value {
	switch n := value.(type) {
	case float64: // as a saved inventory is decoded
		return cty.NumberFloatVal(n)
	case json.Number:
		if whole, err := n.Int64(); err == nil {
			return cty.NumberIntVal(whole)
		}
	}
	return cty.NullVal(cty.Number)
}

// sampleOf has the shape of a type, with an item in each list and nothing known, to try an expression on.
func sampleOf(t cty.Type) cty.Value {
	switch {
	case t.IsListType():
		return cty.ListVal([]cty.Value{sampleOf(t.ElementType())})
	case t.IsObjectType():
		values := map[string]cty.Value{}
		for name, attributeType := range t.AttributeTypes() {
			values[name] = sampleOf(attributeType)
		}
		return cty.ObjectVal(values)
	}
	return cty.UnknownVal(t)
}
