package terraform

import (
	"encoding/json"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// selfGuarded returns the attributes that keep their value though marked sensitive, since Reduce lets no secret of theirs out.
func selfGuarded(values addonconfig.Document) addonconfig.Document {
	guarded := addonconfig.Document{}
	for _, name := range []string{"configuration_values", "user_data"} {
		if text, ok := values[name].(string); ok {
			guarded[name] = text
		}
	}
	return guarded
}

// applyMarks puts Unknown wherever marks, which mirrors values, holds true.
// A value not yet known is null or absent, so fill says to mark those too.
func applyMarks(values addonconfig.Document, marks json.RawMessage, fill bool) error {
	if len(marks) == 0 {
		return nil
	}
	var tree any
	if err := json.Unmarshal(marks, &tree); err != nil {
		return err
	}
	if tree != true {
		mark(values, tree, fill)
		return nil
	}
	for name, value := range values {
		values[name] = mark(value, true, fill)
	}
	return nil
}

func mark(value, marks any, fill bool) any {
	if value == nil && !fill {
		return nil
	}
	switch marks := marks.(type) {
	case bool:
		if marks {
			return declared.LegacyUnknown
		}
	case addonconfig.Document:
		object, ok := value.(addonconfig.Document)
		if value == nil {
			object, ok = addonconfig.Document{}, true
		}
		if !ok {
			return value
		}
		for name, inner := range marks {
			if marked := mark(object[name], inner, fill); marked != nil {
				object[name] = marked
			}
		}
		if len(object) > 0 {
			return object
		}
	case []any:
		list, ok := value.([]any)
		if !ok && value != nil {
			return value
		}
		for i, inner := range marks {
			if i < len(list) {
				list[i] = mark(list[i], inner, fill)
			} else if marked := mark(nil, inner, fill); marked != nil {
				list = append(append(list, make([]any, i-len(list))...), marked)
			}
		}
		if len(list) > 0 {
			return list
		}
	}
	return value
}

// step is one step of a path in sensitive_attributes. Its value is a name, or an object that holds an index.
type step struct {
	Value any `json:"value"`
}

func hidePaths(values addonconfig.Document, raw json.RawMessage) error {
	if len(raw) == 0 {
		return nil
	}
	var paths [][]step
	if err := json.Unmarshal(raw, &paths); err != nil {
		return err
	}
	for _, path := range paths {
		if len(path) == 0 {
			return applyMarks(values, json.RawMessage("true"), false)
		}
		hidePath(values, path)
	}
	return nil
}

// hidePath hides the whole of a value that the path cannot be followed into, such as a set.
func hidePath(value any, path []step) any {
	if value == nil || len(path) == 0 {
		return mark(value, true, false)
	}
	key := path[0].Value
	if typed, ok := key.(addonconfig.Document); ok {
		key = typed["value"]
	}
	switch value := value.(type) {
	case addonconfig.Document:
		if name, ok := key.(string); ok {
			if inner, present := value[name]; present {
				value[name] = hidePath(inner, path[1:])
			}
			return value
		}
	case []any:
		if index, ok := key.(float64); ok {
			if index >= 0 && index < float64(len(value)) {
				value[int(index)] = hidePath(value[int(index)], path[1:])
			}
			return value
		}
	}
	return declared.LegacyUnknown
}
