package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// An old state holds attributes as a "flatmap": one level of dotted keys, in which "a.#" counts the items of a list or a
// set, and "a.%" those of a map.
const (
	listCount = "#"
	mapCount  = "%"
)

// unflatten nests the attributes of a resource or, at a depth above 0, of a block.
func unflatten(flat declared.Values, depth int) (declared.Values, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	attributes, groups := groupByFirstStep(flat)
	for name, group := range groups {
		collection, err := unflattenCollection(group, depth+1)
		if err != nil {
			return nil, err
		}
		attributes[name] = collection
	}
	return attributes, nil
}

// groupByFirstStep returns the keys without a dot, and the others grouped by what is before the first.
func groupByFirstStep(flat declared.Values) (leaves declared.Values, groups map[string]declared.Values) {
	leaves = declared.Values{}
	groups = map[string]declared.Values{}
	for key, value := range flat {
		name, rest, isNested := strings.Cut(key, ".")
		if !isNested {
			leaves[key] = value
			continue
		}
		if groups[name] == nil {
			groups[name] = declared.Values{}
		}
		groups[name][rest] = value
	}
	return leaves, groups
}

func unflattenCollection(flat declared.Values, depth int) (cty.Value, error) {
	count, isList := flat[listCount]
	delete(flat, listCount)
	delete(flat, mapCount)
	if !isList {
		return cty.ObjectVal(flat), nil // a map, whose keys may hold dots
	}
	if count.RawEquals(cty.StringVal("0")) {
		return cty.EmptyTupleVal, nil
	}
	items, blocks := groupByFirstStep(flat)
	for index, block := range blocks {
		attributes, err := unflatten(block, depth+1)
		if err != nil {
			return cty.NilVal, err
		}
		items[index] = cty.ObjectVal(attributes)
	}
	if list, isIndexed := inIndexOrder(items); isIndexed {
		return cty.TupleVal(list), nil
	}
	return cty.ObjectVal(flat), nil // the oldest states count maps with "#" too
}

// inIndexOrder sorts items by their keys, and reports false if those are not all numbers.
func inIndexOrder(items declared.Values) ([]cty.Value, bool) {
	indices := map[string]int64{}
	for key := range items {
		index, err := strconv.ParseInt(strings.TrimPrefix(key, "~"), 10, 64) // "~" flags a set's item that was computed
		if err != nil {
			return nil, false
		}
		indices[key] = index
	}
	byIndex := func(a, b string) int { return cmp.Or(cmp.Compare(indices[a], indices[b]), cmp.Compare(a, b)) }
	list := make([]cty.Value, 0, len(items))
	for _, key := range slices.SortedFunc(maps.Keys(items), byIndex) {
		list = append(list, items[key])
	}
	return list, true
}
