package addon

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

// valueAt returns what a document has at a dotted path, or nil. The path "" is the document.
func valueAt(doc addonconfig.Document, path string) any {
	var value any = doc
	for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		object, _ := value.(addonconfig.Document)
		value = object[key]
	}
	return value
}

// with returns doc with value at a dotted path, or without that key if value is nil. doc itself is not changed.
func with(doc addonconfig.Document, path string, value any) addonconfig.Document {
	changed := addonconfig.Document{}
	maps.Copy(changed, doc)
	key, rest, deeper := strings.Cut(path, ".")
	if deeper {
		inner, _ := doc[key].(addonconfig.Document)
		if inner = with(inner, rest, value); len(inner) > 0 {
			value = inner
		}
	}
	if changed[key] = value; value == nil {
		delete(changed, key)
	}
	return changed
}

// sectionsIn lists, sorted, the paths of the objects in doc that have tolerations.
func sectionsIn(doc addonconfig.Document, path string) []string {
	var sections []string
	for _, key := range slices.Sorted(maps.Keys(doc)) {
		if key == "tolerations" && doc[key] != nil {
			sections = append(sections, path)
		} else if inner, ok := doc[key].(addonconfig.Document); ok && !strings.Contains(key, ".") {
			sections = append(sections, sectionsIn(inner, join(path, key))...)
		}
	}
	return sections
}

// decode reads a part of a document as a Go type. What does not fit is left zero.
func decode[T any](value any) (typed T) {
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
