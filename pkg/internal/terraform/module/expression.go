package module

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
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
	return result{value: declared.Unknown, why: at(where, reason)}
}

// use notes that r depends on part, and returns part's value. The first reason for an unknown value is the one that is kept.
func (r *result) use(part result) cty.Value {
	r.why = cmp.Or(r.why, part.why)
	r.fromState = r.fromState || part.fromState
	return part.value
}

// evaluate gives the value of an expression in an instance of a block.
func (s *scope) evaluate(expr hcl.Expression, own instance) result {
	var r result
	syntax := inspect(expr)
	variables := s.variablesOf(expr, syntax, own, &r)
	context := functionsOf(syntax, &r)
	context.Variables = variables

	value, diags := expr.Value(context)
	r.value = value
	switch {
	case diags.HasErrors():
		r.value = declared.Unknown
		r.why = firstError(diags).Error()
	case value.IsWhollyKnown():
		r.why = ""
	case r.why == "":
		r.why = at(expr.Range(), "it depends on a value that is sensitive, absent from the state or not evaluated")
	}
	return r
}

// variablesOf resolves only the names that expr uses, and notes in r that it depends on them.
func (s *scope) variablesOf(expr hcl.Expression, syntax syntax, own instance, r *result) declared.Values {
	var names namespace
	outputsRead := map[string][]string{}
	for _, steps := range expr.Variables() {
		root := steps.RootName()
		where := steps.SourceRange()
		path := referenceOf(steps)
		switch {
		case root == own.symbol:
			names.set([]string{root}, r.use(own.symbolValue))
		case path == nil:
			names.set([]string{root}, r.use(unknown(where, root+" cannot be resolved")))
		case root == moduleBlock:
			call := moduleBlock + "." + path[1]
			outputsRead[call] = append(outputsRead[call], s.outputRead(call, steps, syntax.attributeAfterKey[where]))
			names.set(path, r.use(s.moduleValue(call, outputsRead[call], where)))
		default:
			names.set(path, r.use(s.resolve(path, where)))
		}
	}
	return names.values()
}

// functionsOf returns a context with every function that an expression calls, and notes in r those that give no value.
func functionsOf(syntax syntax, r *result) *hcl.EvalContext {
	shared := &hcl.EvalContext{Functions: plainFunctions}
	if r.fromState {
		shared.Functions = stateFunctions
	}
	context := shared.NewChild()
	context.Functions = map[string]function.Function{}
	for _, call := range syntax.calls {
		_, isEvaluated := shared.Functions[call.Name]
		switch {
		case call.Name == sensitiveFunction:
			r.use(unknown(call.NameRange, "the function sensitive marks the value as sensitive"))
		case !isEvaluated:
			context.Functions[call.Name] = alwaysUnknown
			r.use(unknown(call.NameRange, "the function "+call.Name+" is not evaluated"))
		}
	}
	return context
}

// referenceOf returns the steps that name an object, such as var.a or data.t.a, or nil if there are too few.
func referenceOf(steps hcl.Traversal) []string {
	length := 2
	if root := steps.RootName(); root == dataBlock || root == resourceBlock {
		length = 3
	}
	if len(steps) < length {
		return nil
	}
	path := make([]string, length)
	for i := range path {
		path[i] = stepName(steps[i])
		if path[i] == "" {
			return nil
		}
	}
	return path
}

// syntax is what has to be known of an expression before it is evaluated. It is empty for one in JSON.
type syntax struct {
	calls []*hclsyntax.FunctionCallExpr
	// attributeAfterKey gives the b of each a[key].b and a[*].b, by where the a is. A traversal stops short of those.
	attributeAfterKey map[hcl.Range]string
}

func inspect(expr hcl.Expression) syntax {
	native, isNative := expr.(hclsyntax.Expression)
	if !isNative {
		return syntax{}
	}
	found := syntax{attributeAfterKey: map[hcl.Range]string{}}
	_ = hclsyntax.VisitAll(native, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.FunctionCallExpr:
			found.calls = append(found.calls, n)
		case *hclsyntax.RelativeTraversalExpr:
			if index, isIndex := n.Source.(*hclsyntax.IndexExpr); isIndex {
				found.attributeAfterKey[index.Collection.Range()] = stepName(n.Traversal[0])
			}
		case *hclsyntax.SplatExpr:
			each, isTraversal := n.Each.(*hclsyntax.RelativeTraversalExpr)
			if isTraversal && each.Source == hclsyntax.Expression(n.Item) {
				found.attributeAfterKey[n.Source.Range()] = stepName(each.Traversal[0])
			}
		}
		return nil
	})
	return found
}

// namespace is a tree of names, such as data.type.name, with values at its leaves.
type namespace struct {
	value   cty.Value
	members map[string]*namespace
}

func (n *namespace) set(path []string, value cty.Value) {
	for _, name := range path {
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

func (n *namespace) values() declared.Values {
	values := declared.Values{}
	for name, member := range n.members {
		if member.value == cty.NilVal {
			values[name] = cty.ObjectVal(member.values())
		} else {
			values[name] = member.value
		}
	}
	return values
}
