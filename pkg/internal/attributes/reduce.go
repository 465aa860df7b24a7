package attributes

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

// Keys that Reduce adds, each holding true, in place of attributes that are not kept.
const (
	// HasValidationOption marks a certificate written by AWS provider 4.12 or later.
	HasValidationOption = "validation_option"
	// IsImported marks a certificate with a certificate_body.
	IsImported = "certificate_body"
	// HasMetrics marks a horizontal pod autoscaler that needs the v2 API.
	HasMetrics = "metric"
)

func typeOf(resourceType string) (cty.Type, bool) {
	if strings.HasPrefix(resourceType, "kubernetes_") {
		return kubernetesObject, true
	}
	if t, ok := Types[resourceType]; ok {
		return t, true
	}
	t, ok := helpers[resourceType]
	return t, ok
}

// Wanted reports whether resources of a type and mode are kept at all.
func Wanted(resourceType string, data bool) bool {
	_, ok := typeOf(resourceType)
	return ok && (!data || strings.HasPrefix(resourceType, "kubernetes_"))
}

// Reduce keeps the known attributes of a Wanted resource, and drops all else. raw is decoded JSON with json.Number for
// numbers, and may hold inventory.Unknown anywhere. It returns nil for a resource that no check has a use for.
func Reduce(resourceType string, raw inventory.Document) *inventory.Attributes {
	t, _ := typeOf(resourceType)
	values, _ := conform(raw, t).(inventory.Document)
	a, whole := &inventory.Attributes{Values: values}, &inventory.Attributes{Values: raw}
	known := func(name string) bool { return whole.Has(name) && raw[name] != inventory.Unknown }
	mark := func(key string, applies bool) {
		if applies {
			values[key] = true
		}
	}
	switch resourceType {
	case "aws_route53_record":
		if !strings.HasPrefix(a.Text("name"), "_") { // no certificate's validation record
			return nil
		}
	case "aws_acm_certificate":
		mark(HasValidationOption, whole.Has(HasValidationOption))
		mark(IsImported, raw[IsImported] != nil && raw[IsImported] != "")
	case "aws_eks_addon":
		if known("configuration_values") {
			a.Configuration = new(inventory.ParseConfiguration(whole.Text("configuration_values")).Comparable())
		}
	case "aws_launch_template":
		if known("user_data") {
			a.UserData, a.UserDataDigest = new(userdata.Read(whole.Text("user_data"))), userdata.Digest(whole.Text("user_data"))
		}
	case "kubernetes_horizontal_pod_autoscaler":
		for _, spec := range whole.Blocks("spec") {
			mark(HasMetrics, len(spec.Blocks("metric"))+len(spec.Blocks("behavior")) > 0)
		}
	}
	return a
}

// conform returns the part of value that fits a type. It mends the strings that old states hold for numbers and booleans.
func conform(value any, t cty.Type) any {
	switch value := value.(type) {
	case inventory.Document:
		kept := inventory.Document{}
		for key, item := range value {
			if t.IsMapType() {
				kept[key] = conform(item, t.ElementType())
			} else if t.IsObjectType() && t.HasAttribute(key) {
				kept[key] = conform(item, t.AttributeType(key))
			}
		}
		if t.IsMapType() || t.IsObjectType() {
			return kept
		}
	case []any:
		if t.IsListType() {
			kept := make([]any, len(value))
			for i, item := range value {
				kept[i] = conform(item, t.ElementType())
			}
			return kept
		}
	case string:
		if value == inventory.Unknown || t == text {
			return value
		}
		if _, err := strconv.ParseInt(value, 10, 64); err == nil && t == number {
			return json.Number(value)
		}
		if parsed, err := strconv.ParseBool(value); err == nil && t == flag {
			return parsed
		}
	case json.Number:
		return conform(value.String(), t)
	case bool:
		return conform(strconv.FormatBool(value), t)
	}
	return nil
}
