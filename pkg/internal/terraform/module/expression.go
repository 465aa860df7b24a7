package module

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/driftwatch/driftwatch/pkg/internal/hclx/funcs"
)

// result is a value with where it came from.
type result struct {
	value cty.Value
	// why says what made the value unknown, in whole or in part.
	why string
	// fromState is set for what depends on the state, where a missing instance or attribute proves nothing.
	fromState bool
}

func unknown(where hcl.Range, reason string) result {
	return result{value: cty.DynamicVal, why: at(where, reason)}
}

// use notes that r depends on part, and returns part's value.
func (r *result) use(part result) cty.Value {
	r.why, r.fromState = cmp.Or(r.why, part.why), r.fromState || part.fromState
	return part.value
}

var (
	plainFunctions = functions(false)
	stateFunctions = functions(true)
	anyArgument    = &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true}
	unknowable     = variadic(anyArgument, func([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil })
)

func variadic(param *function.Parameter, impl func([]cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: param,
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return impl(args) },
	})
}

// functions has a try, can and lookup that fall back only where Terraform surely would.
func functions(fromState bool) map[string]function.Function {
	attempt := func(closure cty.Value) (cty.Value, hcl.Diagnostics) {
		v, diags := customdecode.ExpressionClosureFromVal(closure).Value()
		for _, d := range diags {
			if _, missing := hcl.DiagnosticExtra[hclsyntax.FunctionCallUnknownDiagExtra](d); missing || fromState {
				return cty.DynamicVal, nil
			}
		}
		if !diags.HasErrors() && !v.IsWhollyKnown() {
			return cty.DynamicVal, nil
		}
		return v, diags
	}
	closure := &function.Parameter{Type: customdecode.ExpressionClosureType}
	table := funcs.Table()
	table["try"] = variadic(closure, func(args []cty.Value) (cty.Value, error) {
		for _, arg := range args {
			if v, diags := attempt(arg); !diags.HasErrors() {
				return v, nil
			}
		}
		return cty.NilVal, function.NewArgErrorf(0, "no expression succeeded")
	})
	table["can"] = variadic(closure, func(args []cty.Value) (cty.Value, error) {
		if len(args) != 1 {
			return cty.DynamicVal, nil
		}
		v, diags := attempt(args[0])
		if !diags.HasErrors() && !v.IsKnown() {
			return cty.UnknownVal(cty.Bool), nil
		}
		return cty.BoolVal(!diags.HasErrors()), nil
	})
	if lookup := table["lookup"]; fromState {
		table["lookup"] = variadic(anyArgument, func(args []cty.Value) (cty.Value, error) {
			return lookup.Call(args[:min(len(args), 2)])
		})
	}
	return table
}

// namespace is a tree of names, such as data.type.name, with values at its leaves.
type namespace struct {
	value   cty.Value
	members map[string]*namespace
}

func (n *namespace) set(names []string, value cty.Value) {
	for _, name := range names {
		if n.members == nil {
			n.members = map[string]*namespace{}
		}
		if n.members[name] == nil {
			n.members[name] = &namespace{}
		}
		n = n.members[name]
	}
	n.value = value
}

func (n *namespace) values() map[string]cty.Value {
	values := map[string]cty.Value{}
	for name, member := range n.members {
		if values[name] = member.value; member.value == cty.NilVal {
			values[name] = cty.ObjectVal(member.values())
		}
	}
	return values
}

// evaluate resolves only the names that expr uses. own holds count or each.
func (s *scope) evaluate(expr hcl.Expression, own instance) result {
	var r result
	var names namespace
	calls, selected := survey(expr)
	outputs := map[string][]string{}
	for _, steps := range expr.Variables() {
		switch path := referenceOf(steps); {
		case steps.RootName() == own.symbol:
			names.set([]string{own.symbol}, r.use(own.result))
		case path == nil:
			names.set([]string{steps.RootName()}, r.use(unknown(steps.SourceRange(), steps.RootName()+" cannot be resolved")))
		case path[0] == "module":
			outputs[path[1]] = append(outputs[path[1]], s.outputNamed(path[1], steps, selected[steps.SourceRange()]))
			names.set(path, r.use(s.moduleValue("module."+path[1], outputs[path[1]], steps.SourceRange())))
		default:
			names.set(path, r.use(s.resolve(path, steps.SourceRange())))
		}
	}
	shared := &hcl.EvalContext{Functions: plainFunctions}
	if r.fromState {
		shared.Functions = stateFunctions
	}
	context := shared.NewChild()
	context.Variables, context.Functions = names.values(), map[string]function.Function{}
	for _, call := range calls {
		if _, ok := shared.Functions[call.Name]; !ok {
			context.Functions[call.Name] = unknowable
			r.use(unknown(call.NameRange, "the function "+call.Name+" is not evaluated"))
		}
	}
	var diags hcl.Diagnostics
	switch r.value, diags = expr.Value(context); {
	case diags.HasErrors():
		r.value, r.why = cty.DynamicVal, firstError(diags).Error()
	case r.value.IsWhollyKnown():
		r.why = ""
	case r.why == "":
		r.why = at(expr.Range(), "it depends on a value that is sensitive, absent from the state or not evaluated")
	}
	return r
}

// referenceOf returns the steps that name an object, or nil if there are too few.
func referenceOf(steps hcl.Traversal) []string {
	path := make([]string, 2, 3)
	if root := steps.RootName(); root == "data" || root == "resource" {
		path = path[:3]
	}
	for i := range path {
		if i >= len(steps) || stepName(steps[i]) == "" {
			return nil
		}
		path[i] = stepName(steps[i])
	}
	return path
}

// survey finds an expression's calls, and the attribute that follows each reference[key] or reference[*].
func survey(expr hcl.Expression) (calls []*hclsyntax.FunctionCallExpr, selected map[hcl.Range]string) {
	native, ok := expr.(hclsyntax.Expression)
	if !ok {
		return nil, nil
	}
	selected = map[hcl.Range]string{}
	_ = hclsyntax.VisitAll(native, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.FunctionCallExpr:
			calls = append(calls, n)
		case *hclsyntax.RelativeTraversalExpr:
			if index, ok := n.Source.(*hclsyntax.IndexExpr); ok {
				selected[index.Collection.Range()] = stepName(n.Traversal[0])
			}
		case *hclsyntax.SplatExpr:
			if each, ok := n.Each.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == hclsyntax.Expression(n.Item) {
				selected[n.Source.Range()] = stepName(each.Traversal[0])
			}
		}
		return nil
	})
	return calls, selected
}
