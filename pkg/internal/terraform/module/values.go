package module

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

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
