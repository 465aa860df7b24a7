package rule

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// objectOf makes an object of type t from attributes, which may have more than t names, or fewer.
func objectOf(attributes declared.Values, t cty.Type) cty.Value {
	values := make(declared.Values, len(t.AttributeTypes()))
	for name, attributeType := range t.AttributeTypes() {
		value, has := attributes[name]
		if !has {
			value = declared.Null
		}
		values[name] = typed(value, attributeType)
	}
	return cty.ObjectVal(values)
}

// typed gives a value its type. What is not set becomes "", false or empty, and only a number stays null:
// a plan and AWS spell "not set" differently, and one rule must serve both.
func typed(value cty.Value, t cty.Type) cty.Value {
	switch {
	case !value.IsKnown():
		return cty.UnknownVal(t)
	case t.IsListType():
		return typedList(value, t.ElementType())
	case t.IsMapType():
		return typedMap(value, t.ElementType())
	case t.IsObjectType():
		attributes, _ := declared.AsObject(value)
		return objectOf(attributes, t)
	case !value.IsNull() && value.Type().Equals(t):
		return value
	case t == cty.String:
		return cty.StringVal("")
	case t == cty.Bool:
		return cty.False
	}
	return cty.NullVal(t)
}

func typedList(value cty.Value, itemType cty.Type) cty.Value {
	items, _ := declared.AsList(value)
	if len(items) == 0 {
		return cty.ListValEmpty(itemType)
	}
	for i, item := range items {
		items[i] = typed(item, itemType)
	}
	return cty.ListVal(items)
}

func typedMap(value cty.Value, entryType cty.Type) cty.Value {
	entries, _ := declared.AsObject(value)
	if len(entries) == 0 {
		return cty.MapValEmpty(entryType)
	}
	for key, entry := range entries {
		entries[key] = typed(entry, entryType)
	}
	return cty.MapVal(entries)
}

// sampleOf has the shape of a type, with an item in each list and nothing known, to try an expression on.
func sampleOf(t cty.Type) cty.Value {
	switch {
	case t.IsListType():
		return cty.ListVal([]cty.Value{sampleOf(t.ElementType())})
	case t.IsObjectType():
		values := declared.Values{}
		for name, attributeType := range t.AttributeTypes() {
			values[name] = sampleOf(attributeType)
		}
		return cty.ObjectVal(values)
	}
	return cty.UnknownVal(t)
}
