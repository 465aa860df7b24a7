package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

// expand nests the flat attributes of an old state, in which "a.#" counts a list or set and "a.%" a map.
func expand(flat addonconfig.Document) (addonconfig.Document, error) { return expandObject(flat, 0) }

func expandObject(flat addonconfig.Document, depth int) (addonconfig.Document, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	object, groups := split(flat)
	for name, group := range groups {
		value, err := expandCollection(group, depth+1)
		if err != nil {
			return nil, err
		}
		object[name] = value
	}
	return object, nil
}

// split returns the keys without a dot, and the others grouped by what is before the first.
func split(flat addonconfig.Document) (addonconfig.Document, map[string]addonconfig.Document) {
	leaves, groups := addonconfig.Document{}, map[string]addonconfig.Document{}
	for key, value := range flat {
		name, rest, nested := strings.Cut(key, ".")
		if !nested {
			leaves[key] = value
			continue
		}
		if groups[name] == nil {
			groups[name] = addonconfig.Document{}
		}
		groups[name][rest] = value
	}
	return leaves, groups
}

func expandCollection(flat addonconfig.Document, depth int) (any, error) {
	count, isList := flat["#"]
	delete(flat, "#")
	delete(flat, "%")
	if !isList {
		return flat, nil // a map, whose keys may hold dots
	}
	if count == "0" {
		return []any{}, nil
	}
	items, groups := split(flat)
	for index, group := range groups {
		item, err := expandObject(group, depth+1)
		if err != nil {
			return nil, err
		}
		items[index] = item
	}
	indices := map[string]int64{}
	for index := range items {
		number, err := strconv.ParseInt(strings.TrimPrefix(index, "~"), 10, 64)
		if err != nil {
			return flat, nil // the oldest states count maps with "#" too
		}
		indices[index] = number
	}
	list := make([]any, 0, len(items))
	for _, index := range slices.SortedFunc(maps.Keys(items), func(a, b string) int {
		return cmp.Or(cmp.Compare(indices[a], indices[b]), cmp.Compare(a, b))
	}) {
		list = append(list, items[index])
	}
	return list, nil
}
