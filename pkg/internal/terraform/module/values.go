package module

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

func fromJSON(value any) cty.Value {
	switch value := value.(type) {
	case nil:
		return cty.NullVal(cty.DynamicPseudoType)
	case bool:
		return cty.BoolVal(value)
	case int:
		return cty.NumberIntVal(int64(value))
	case json.Number:
		if number, err := cty.ParseNumberVal(value.String()); err == nil {
			return number
		}
	case string:
		if value != declared.LegacyUnknown {
			return cty.StringVal(value)
		}
	case []any:
		items := make([]cty.Value, len(value))
		for i, item := range value {
			items[i] = fromJSON(item)
		}
		return cty.TupleVal(items)
	case addonconfig.Document:
		fields := make(map[string]cty.Value, len(value))
		for name, item := range value {
			fields[name] = fromJSON(item)
		}
		return cty.ObjectVal(fields)
	}
	return cty.DynamicVal
}

func toJSON(v cty.Value) any {
	switch t := v.Type(); {
	case !v.IsKnown():
		return declared.LegacyUnknown
	case v.IsNull():
		return nil
	case t == cty.String:
		return v.AsString()
	case t == cty.Bool:
		return v.True()
	case t == cty.Number:
		return json.Number(v.AsBigFloat().Text('g', -1))
	case t.IsObjectType() || t.IsMapType():
		fields := addonconfig.Document{}
		for name, item := range v.AsValueMap() {
			fields[name] = toJSON(item)
		}
		return fields
	}
	items := []any{}
	for _, item := range v.AsValueSlice() {
		items = append(items, toJSON(item))
	}
	return items
}

var templateEscaper = strings.NewReplacer("${", "$${", "%{", "%%{")

// keyText writes an instance key as in an address.
func keyText(key cty.Value) string {
	switch key.Type() {
	case cty.String:
		return "[" + templateEscaper.Replace(strconv.Quote(key.AsString())) + "]"
	case cty.Number:
		return "[" + key.AsBigFloat().Text('f', -1) + "]"
	}
	return ""
}

func pathText(steps hcl.Traversal, withKeys bool) string {
	var text strings.Builder
	for _, step := range steps {
		if index, ok := step.(hcl.TraverseIndex); !ok {
			text.WriteString("." + stepName(step))
		} else if withKeys {
			text.WriteString(keyText(index.Key))
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// stepName returns the name in .name or ["name"], or "".
func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String {
			return step.Key.AsString()
		}
	}
	return ""
}

// respell writes an address as this package does, since versions of Terraform escape keys differently.
func respell(address string, withKeys bool) string {
	steps, diags := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
	if diags.HasErrors() {
		return address
	}
	return pathText(steps, withKeys)
}

// within gives the address of a block in a module.
func within(module, name string) string {
	return strings.TrimPrefix(module+"."+strings.TrimPrefix(name, "resource."), ".")
}
