package module

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// Variables returns the root module's inputs. One that is sensitive or has no value is unknown.
func (r *Root) Variables() declared.Values {
	s := newEvaluation(r, nil).newScope(r.tree, "")
	values := declared.Values{}
	for _, name := range s.namesOf(variableBlock) {
		b := s.blocks[name]
		values[b.labels[0]] = s.named(name, b.where).value
	}
	return values
}

func (s *scope) variable(b *block) result {
	r, isGiven := s.givenValue(b)
	refusesNull := isFalse(b.arguments["nullable"])
	if !isGiven || r.value.IsNull() && refusesNull {
		if b.arguments["default"] == nil {
			return unknown(b.where, b.name()+" has no value")
		}
		r.value = r.use(literal(b, b.arguments["default"]))
	}
	return withType(b, r)
}

// givenValue returns what the module block or, for the root module, a variable file sets a variable to.
func (s *scope) givenValue(b *block) (r result, isGiven bool) {
	name := b.labels[0]
	if s.caller == nil {
		if input := s.root.inputs[name]; input != nil {
			return literal(b, input), true
		}
	} else if argument := s.caller.block.arguments[name]; argument != nil {
		return s.caller.scope.evaluate(argument.Expr, s.caller.instance), true
	}
	return result{}, false
}

// literal evaluates a default or a line of a variable file, which may refer to nothing.
func literal(variable *block, a *hcl.Attribute) result {
	v, diags := a.Expr.Value(nil)
	if diags.HasErrors() {
		return unknown(a.Range, variable.name()+" is not a constant")
	}
	return result{value: v}
}

// withType converts a value to its variable's type, and fills in the optional attributes.
func withType(variable *block, r result) result {
	if variable.arguments["type"] == nil {
		return r
	}
	t, defaults, diags := typeOf(variable.arguments["type"].Expr)
	if diags.HasErrors() {
		return unknown(variable.where, "the type of "+variable.name()+" is not understood")
	}
	if defaults != nil && !r.value.IsNull() {
		r.value = defaults.Apply(r.value)
	}
	converted, err := convert.Convert(r.value, t)
	if err != nil { // its message may quote the value
		return unknown(variable.where, "the value of "+variable.name()+" does not fit its type")
	}
	r.value = converted
	return r
}

// typeOf also reads the bare list and map that Terraform still accepts.
func typeOf(expr hcl.Expression) (cty.Type, *typeexpr.Defaults, hcl.Diagnostics) {
	switch hcl.ExprAsKeyword(expr) {
	case "list":
		return cty.List(cty.DynamicPseudoType), nil, nil
	case "map":
		return cty.Map(cty.DynamicPseudoType), nil, nil
	}
	return typeexpr.TypeConstraintWithDefaults(expr)
}
