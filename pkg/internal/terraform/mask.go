package terraform

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// mask picks out parts of a value: those that are sensitive, or those that are not known until apply.
// A nil mask picks nothing, and any other picks something.
//
// The values that it is laid over come from JSON, so they are made of objects and tuples. That matters, because those
// keep the marks of their members, where a set would lift them to itself.
type mask struct {
	whole  bool
	fields map[string]*mask
	items  map[int]*mask
	// length is that of the list whose items are picked, where it is known.
	length int
}

// parseMask reads what `show -json` writes: a value's own shape, with true in place of each part that is picked.
func parseMask(raw json.RawMessage) (*mask, error) {
	var shape any
	if len(raw) > 0 {
		if err := json.Unmarshal(raw, &shape); err != nil {
			return nil, err
		}
	}
	return maskOfShape(shape), nil
}

func maskOfShape(shape any) *mask {
	m := &mask{}
	switch shape := shape.(type) {
	case bool:
		m.whole = shape
	case map[string]any:
		for name, field := range shape {
			m.fields = withMember(m.fields, name, maskOfShape(field))
		}
	case []any:
		m.length = len(shape)
		for i, item := range shape {
			m.items = withMember(m.items, i, maskOfShape(item))
		}
	}
	if !m.whole && m.fields == nil && m.items == nil {
		return nil
	}
	return m
}

// withMember adds the mask of a field or an item to those of the others, unless it picks nothing.
func withMember[K comparable](members map[K]*mask, key K, member *mask) map[K]*mask {
	if member == nil {
		return members
	}
	if members == nil {
		members = map[K]*mask{}
	}
	members[key] = union(members[key], member)
	return members
}

// pathStep is one step of a path in sensitive_attributes. Its value is a name, or an object that holds a key or an index.
type pathStep struct {
	Value any `json:"value"`
}

// parsePaths reads the sensitive_attributes of a raw state.
func parsePaths(raw json.RawMessage) (*mask, error) {
	var paths [][]pathStep
	if len(raw) > 0 {
		if err := json.Unmarshal(raw, &paths); err != nil {
			return nil, err
		}
	}
	var all *mask
	for _, path := range paths {
		all = union(all, maskOfPath(path))
	}
	return all, nil
}

func maskOfPath(path []pathStep) *mask {
	if len(path) == 0 || len(path) > maxDepth {
		return &mask{whole: true}
	}
	key := path[0].Value
	if typed, isTyped := key.(map[string]any); isTyped {
		key = typed["value"]
	}
	switch key := key.(type) {
	case string:
		return &mask{fields: map[string]*mask{key: maskOfPath(path[1:])}}
	case float64:
		return &mask{items: map[int]*mask{int(key): maskOfPath(path[1:])}}
	}
	// The key of an item of a set is the item itself.
	return &mask{whole: true}
}

// union returns a mask that picks what either does. It may change a, and takes over parts of b.
func union(a, b *mask) *mask {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	a.whole = a.whole || b.whole
	a.length = max(a.length, b.length)
	for name, field := range b.fields {
		a.fields = withMember(a.fields, name, field)
	}
	for i, item := range b.items {
		a.items = withMember(a.items, i, item)
	}
	return a
}

// onEitherSide returns what is sensitive before or after a change. A value that becomes sensitive, or ceases to be, is
// mostly still the same value.
func onEitherSide(before, after *mask) *mask {
	if reflect.DeepEqual(before, after) {
		return before
	}
	either := union(before, after)
	either.widenLists()
	return either
}

// widenLists picks the whole of each list of several items, since a secret may be at another index on the other side.
func (m *mask) widenLists() {
	m.whole = m.whole || m.length > 1
	for _, field := range m.fields {
		field.widenLists()
	}
	for _, item := range m.items {
		item.widenLists()
	}
}

// markSensitive returns a resource's attributes with the mark declared.Sensitive on each part that is picked.
func (m *mask) markSensitive(attributes declared.Values) declared.Values {
	marked := make(declared.Values, len(attributes))
	for name, attribute := range attributes {
		marked[name] = m.field(name).mark(attribute)
	}
	return marked
}

func (m *mask) field(name string) *mask {
	if m == nil || m.whole {
		return m
	}
	return m.fields[name]
}

// mark leaves a null as it is, since that has nothing to hide.
func (m *mask) mark(v cty.Value) cty.Value {
	if m == nil || v.IsNull() {
		return v
	}
	if m.whole {
		return v.Mark(declared.Sensitive)
	}
	if fields, isObject := declared.AsObject(v); isObject && m.items == nil {
		return cty.ObjectVal(m.markSensitive(fields))
	}
	if items, isList := declared.AsList(v); isList && m.fields == nil {
		for i, item := range items {
			items[i] = m.items[i].mark(item)
		}
		return cty.TupleVal(items)
	}
	// The mask cannot be followed into this value, as happens with a set, so all of it is taken.
	return v.Mark(declared.Sensitive)
}

// fillUnknown returns attributes with each picked part unknown. A plan leaves those out, or writes them as null.
func (m *mask) fillUnknown(attributes declared.Values) declared.Values {
	if m == nil {
		return attributes
	}
	filled := declared.Values{}
	maps.Copy(filled, attributes)
	if m.whole {
		for name := range filled {
			filled[name] = declared.Unknown
		}
		return filled
	}
	for name, field := range m.fields {
		value, has := filled[name]
		if !has {
			value = declared.Null
		}
		filled[name] = field.fill(value)
	}
	return filled
}

func (m *mask) fill(v cty.Value) cty.Value {
	if m.whole {
		return declared.Unknown
	}
	if fields, isObject := declared.AsObject(v); m.fields != nil && (isObject || v.IsNull()) {
		return cty.ObjectVal(m.fillUnknown(fields))
	}
	items, isList := declared.AsList(v)
	if m.items == nil || !isList && !v.IsNull() {
		return declared.Unknown
	}
	for _, i := range slices.Sorted(maps.Keys(m.items)) {
		for len(items) <= i {
			items = append(items, declared.Null)
		}
		items[i] = m.items[i].fill(items[i])
	}
	return cty.TupleVal(items)
}
