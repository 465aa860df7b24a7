// Package live gives a live resource Terraform's attribute names, so that it can be compared with a state or held to a rule.
package live

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

type doc = addonconfig.Document

func number[N int | int64](n N) json.Number { return json.Number(strconv.FormatInt(int64(n), 10)) }

func list[T any](items []T, convert func(T) any) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func texts(items []string) []any { return list(items, func(text string) any { return text }) }

func stringMap(labels map[string]string) addonconfig.Document {
	converted := make(doc, len(labels))
	for key, value := range labels {
		converted[key] = value
	}
	return converted
}

// Tagged adds tags and tags_all, which are the same on a live resource.
func Tagged(tags map[string]string, values addonconfig.Document) addonconfig.Document {
	values["tags"] = stringMap(tags)
	values["tags_all"] = values["tags"]
	return values
}

// tristate is how the provider holds a switch that may be unset.
func tristate(on *bool) string {
	if on == nil {
		return ""
	}
	return strconv.FormatBool(*on)
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}

func templateRef(ref *resource.TemplateRef) []any {
	if ref == nil {
		return []any{}
	}
	return []any{doc{"id": ref.ID, "name": ref.Name, "version": ref.Version}}
}

func metadata(m *resource.Metadata) []any {
	if m == nil {
		return []any{}
	}
	return []any{doc{"http_endpoint": m.Endpoint, "http_tokens": m.Tokens, "http_put_response_hop_limit": number(m.HopLimit)}}
}
