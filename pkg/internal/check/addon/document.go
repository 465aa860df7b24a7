package addon

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

// valueAt returns what a document has at a dotted path, or nil.
func valueAt(doc addonconfig.Document, path string) any {
	var value any = doc
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(addonconfig.Document)
		value = object[key]
	}
	return value
}

// with returns doc with value at a dotted path. doc itself is not changed.
func with(doc addonconfig.Document, path string, value any) addonconfig.Document {
	changed := addonconfig.Document{}
	maps.Copy(changed, doc)
	key, rest, isNested := strings.Cut(path, ".")
	if isNested {
		inner, _ := doc[key].(addonconfig.Document)
		value = with(inner, rest, value)
	}
	changed[key] = value
	return changed
}

// without returns doc without the key at a dotted path, and without the objects that held nothing else.
func without(doc addonconfig.Document, path string) addonconfig.Document {
	changed := maps.Clone(doc)
	key, rest, isNested := strings.Cut(path, ".")
	delete(changed, key)
	if isNested {
		inner, _ := doc[key].(addonconfig.Document)
		if left := without(inner, rest); len(left) > 0 {
			changed[key] = left
		}
	}
	return changed
}

// sectionsIn lists, sorted, the paths of the objects in doc that have tolerations. path is that of doc itself.
func sectionsIn(doc addonconfig.Document, path string) []string {
	var sections []string
	for _, key := range slices.Sorted(maps.Keys(doc)) {
		inner, isObject := doc[key].(addonconfig.Document)
		switch {
		case key == "tolerations" && doc[key] != nil:
			sections = append(sections, path)
		case isObject && !strings.Contains(key, "."): // a dotted path cannot name such a key
			sections = append(sections, sectionsIn(inner, join(path, key))...)
		}
	}
	return sections
}

// decode reads a part of a document as a Go type. What does not fit is left zero.
func decode[T any](value any) T {
	var typed T
	if value != nil {
		text, _ := json.Marshal(value)
		_ = json.Unmarshal(text, &typed)
	}
	return typed
}

// join adds a key to a dotted path.
func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

func tolerationsPath(section string) string { return join(section, "tolerations") }
