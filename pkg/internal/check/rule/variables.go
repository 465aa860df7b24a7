package rule

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/hclx"
)

// variables gives each variable its value, and holds it to its validations.
func variables(cfg *config.Config) (map[string]cty.Value, error) {
	values := map[string]cty.Value{}
	for _, v := range cfg.Variables {
		if _, twice := values[v.Name]; twice {
			return nil, errorAt(v.Range, "variable %q is declared twice", v.Name)
		}
		value, err := valueOf(v, cfg.Values)
		if err != nil {
			return nil, err
		}
		values[v.Name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(cfg.Values)) {
		if _, isDeclared := values[name]; !isDeclared {
			hint := didYouMean(name, slices.Collect(maps.Keys(values)))
			return nil, fmt.Errorf("--var: the configuration has no variable %q.%s", name, hint)
		}
	}

	scope := &hcl.EvalContext{
		Functions: pureFunctions,
		Variables: map[string]cty.Value{"var": cty.ObjectVal(values)},
	}
	var invalid []error
	for _, v := range cfg.Variables {
		for _, validation := range v.Validations {
			invalid = append(invalid, validate(v.Name, validation, scope))
		}
	}
	return values, errors.Join(invalid...)
}

func validate(variable string, validation config.Condition, scope *hcl.EvalContext) error {
	if err := checkComplete(validation); err != nil {
		return err
	}
	holds, err := boolOf(validation.Condition.Expr, scope)
	if err != nil || holds.RawEquals(cty.True) {
		return err
	}
	message := textOf(validation.Message, scope, "its condition is false")
	return errorAt(validation.Range, "variable %q is not valid: %s", variable, message)
}

// valueOf returns what --var gives a variable, or else its default, as a value of its type.
func valueOf(v config.Variable, given map[string]string) (cty.Value, error) {
	wanted, defaults, err := typeOf(v)
	if err != nil {
		return cty.NilVal, err
	}
	var value cty.Value
	text, isGiven := given[v.Name]
	switch {
	case isGiven && (v.Type == nil || wanted.IsPrimitiveType()):
		value = cty.StringVal(text) // as in Terraform, only a collection is written as HCL
	case isGiven:
		value, err = parseConstant(text, "--var "+v.Name)
	case v.Default != nil:
		value, err = constant(v.Default.Expr)
	default:
		err = errorAt(v.Range, "variable %q has no default: set it with --var %s=VALUE", v.Name, v.Name)
	}
	if err != nil {
		return cty.NilVal, err
	}
	if defaults != nil {
		value = defaults.Apply(value)
	}
	value, err = convert.Convert(value, wanted)
	if err != nil {
		return cty.NilVal, errorAt(v.Range, "variable %q: %s", v.Name, err)
	}
	return value, nil
}

// typeOf returns a variable's type, and the defaults of its optional attributes, which may be nil.
func typeOf(v config.Variable) (cty.Type, *typeexpr.Defaults, error) {
	if v.Type == nil {
		return cty.DynamicPseudoType, nil, nil
	}
	t, defaults, diags := typeexpr.TypeConstraintWithDefaults(v.Type.Expr)
	if diags.HasErrors() {
		return cty.NilType, nil, hclx.Error(diags)
	}
	return t, defaults, nil
}

func parseConstant(text, origin string) (cty.Value, error) {
	if err := hclx.CheckNesting([]byte(text), origin); err != nil {
		return cty.NilVal, err
	}
	expr, diags := hclsyntax.ParseExpression([]byte(text), origin, hcl.InitialPos)
	if diags.HasErrors() {
		return cty.NilVal, hclx.Error(diags)
	}
	return constant(expr)
}

func constant(expr hcl.Expression) (cty.Value, error) {
	value, diags := expr.Value(nil)
	if diags.HasErrors() {
		return cty.NilVal, hclx.Error(diags)
	}
	return value, nil
}
