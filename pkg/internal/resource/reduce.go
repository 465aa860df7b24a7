package resource

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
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

// Reduce keeps the known attributes of a Wanted resource, and drops all else. Any value in raw, at any depth, may be
// unknown or marked as declared.Sensitive. It returns nil for a resource that no check has a use for.
func Reduce(resourceType string, raw declared.Values) *declared.Attributes {
	raw = MarkSensitiveCopies(resourceType, raw)
	t, _ := typeOf(resourceType)
	kept := &declared.Attributes{Values: conformFields(raw, t)}
	whole := &declared.Attributes{Values: raw}
	switch resourceType {
	case "aws_route53_record":
		if !strings.HasPrefix(kept.Text("name"), "_") { // no certificate's validation record
			return nil
		}
	case "aws_acm_certificate":
		if whole.Has(HasValidationOption) {
			kept.Values[HasValidationOption] = cty.True
		}
		if body, _ := whole.Get(IsImported).Unmark(); !body.IsNull() && !body.RawEquals(cty.StringVal("")) {
			kept.Values[IsImported] = cty.True
		}
	case "aws_eks_addon":
		value, marks := whole.Get("configuration_values").Unmark()
		if text, _ := declared.AsText(value); !value.IsKnown() {
			kept.Values["configuration_values"] = declared.Unknown
		} else if whole.Has("configuration_values") {
			configuration := addonconfig.Parse(text)
			configuration.Sensitive = len(marks) > 0
			kept.Configuration = new(configuration.Comparable())
		}
	case "aws_launch_template":
		value, _ := whole.Get("user_data").Unmark()
		if text, _ := declared.AsText(value); !value.IsKnown() {
			kept.Values["user_data"] = declared.Unknown
		} else if whole.Has("user_data") {
			kept.UserData = new(userdata.Read(text))
			kept.UserDataHash = userdata.Hash(text)
		}
	case "kubernetes_horizontal_pod_autoscaler":
		for _, spec := range whole.Blocks("spec") {
			if len(spec.Blocks("metric"))+len(spec.Blocks("behavior")) > 0 {
				kept.Values[HasMetrics] = cty.True
			}
		}
	}
	return kept
}

// conform returns the part of value that fits a type. It mends the strings that old states hold for numbers and booleans.
func conform(value cty.Value, t cty.Type) cty.Value {
	if value.IsMarked() || !value.IsKnown() {
		return declared.Unknown
	}
	if fields, isObject := declared.AsObject(value); isObject && (t.IsMapType() || t.IsObjectType()) {
		return cty.ObjectVal(conformFields(fields, t))
	}
	if items, isList := declared.AsList(value); isList && t.IsListType() {
		for i, item := range items {
			items[i] = conform(item, t.ElementType())
		}
		return cty.TupleVal(items)
	}
	if value.IsNull() || !value.Type().IsPrimitiveType() {
		return declared.Null
	}
	converted, err := convert.Convert(value, t)
	if err != nil {
		return declared.Null
	}
	return converted
}

func conformFields(fields declared.Values, t cty.Type) declared.Values {
	kept := declared.Values{}
	for name, field := range fields {
		switch {
		case t.IsMapType():
			kept[name] = conform(field, t.ElementType())
		case t.HasAttribute(name):
			kept[name] = conform(field, t.AttributeType(name))
		}
	}
	return kept
}
