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
		var err error
		if values[v.Name], err = valueFor(v, cfg.Values); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cfg.Values)) {
		if _, declared := values[name]; !declared {
			return nil, fmt.Errorf("--var: the configuration has no variable %q.%s", name, didYouMean(name, slices.Collect(maps.Keys(values))))
		}
	}
	scope := &hcl.EvalContext{Functions: pure, Variables: map[string]cty.Value{"var": cty.ObjectVal(values)}}
	var problems error
	for _, v := range cfg.Variables {
		for _, c := range v.Validations {
			if err := complete(c); err != nil {
				return nil, err
			}
			if holds, _, err := truth(c.Condition.Expr, scope); err != nil {
				problems = errors.Join(problems, err)
			} else if !holds {
				problems = errors.Join(problems, errorAt(c.Range, "variable %q is not valid: %s", v.Name, text(c.Message, scope, "its condition is false")))
			}
		}
	}
	return values, problems
}

func valueFor(v config.Variable, given map[string]string) (cty.Value, error) {
	wanted, defaults := cty.DynamicPseudoType, (*typeexpr.Defaults)(nil)
	var diags hcl.Diagnostics
	if v.Type != nil {
		if wanted, defaults, diags = typeexpr.TypeConstraintWithDefaults(v.Type.Expr); diags.HasErrors() {
			return cty.NilVal, hclx.Error(diags)
		}
	}
	var value cty.Value
	switch typed, isGiven := given[v.Name]; {
	case isGiven && (v.Type == nil || wanted.IsPrimitiveType()): // as in Terraform, only a collection is written as HCL
		value = cty.StringVal(typed)
	case isGiven:
		if err := hclx.CheckNesting([]byte(typed), "--var "+v.Name); err != nil {
			return cty.NilVal, err
		}
		var expr hcl.Expression
		if expr, diags = hclsyntax.ParseExpression([]byte(typed), "--var "+v.Name, hcl.InitialPos); !diags.HasErrors() {
			value, diags = expr.Value(nil)
		}
	case v.Default != nil:
		value, diags = v.Default.Expr.Value(nil)
	default:
		return cty.NilVal, errorAt(v.Range, "variable %q has no default: set it with --var %s=VALUE", v.Name, v.Name)
	}
	if diags.HasErrors() {
		return cty.NilVal, hclx.Error(diags)
	}
	if defaults != nil {
		value = defaults.Apply(value)
	}
	value, err := convert.Convert(value, wanted)
	if err != nil {
		return cty.NilVal, errorAt(v.Range, "variable %q: %s", v.Name, err.Error())
	}
	return value, nil
}
