package module

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/internal/terraform"
)

// run is what the scopes of one evaluation share.
type run struct {
	root *Root
	// state is keyed by the address of a block in a module instance.
	state         map[string][]terraform.Instance
	scopes, chain int
}

// scope is one instance of a module.
type scope struct {
	*run
	*node
	address string
	// parent, call and own are the calling scope, its module block and this instance of it.
	parent *scope
	call   *block
	own    instance

	memo       map[string]result
	expansions map[string]*expansion
}

func (e *run) newScope(n *node, address string) *scope {
	e.scopes++
	return &scope{run: e, node: n, address: address, memo: map[string]result{}, expansions: map[string]*expansion{}}
}

// Variables returns the root module's inputs. One that is sensitive or has no value is unknown.
func (r *Root) Variables() map[string]cty.Value {
	s, values := (&run{root: r}).newScope(r.tree, ""), map[string]cty.Value{}
	for _, name := range s.ofKind("var") {
		values[s.blocks[name].labels[0]] = s.named(name, hcl.Range{}).value
	}
	return values
}

func (s *scope) resolve(path []string, where hcl.Range) result {
	name := strings.Join(path, ".")
	switch name {
	case "terraform.workspace", "tofu.workspace":
		return result{value: cty.StringVal(s.root.workspace)}
	case "path.root":
		return result{value: cty.StringVal(".")}
	case "path.module":
		if relative, err := filepath.Rel(s.root.dir, s.dir); err == nil {
			return result{value: cty.StringVal(filepath.ToSlash(relative))}
		}
	}
	if s.blocks["resource."+name] != nil {
		name = "resource." + name
	}
	return s.named(name, where)
}

// named evaluates a variable, local, output or resource, once.
func (s *scope) named(name string, where hcl.Range) result {
	if r, ok := s.memo[name]; ok {
		return r
	}
	b := s.blocks[name]
	if b == nil {
		return unknown(where, name+" is not known")
	}
	if s.chain >= maxChain {
		return unknown(where, fmt.Sprintf("references chain deeper than the limit of %d", maxChain))
	}
	s.chain++
	defer func() { s.chain-- }()
	s.memo[name] = unknown(b.where, name+" depends on itself")
	var r result
	switch {
	case constantIs(b.arguments["sensitive"], true) || constantIs(b.arguments["ephemeral"], true):
		r = unknown(b.where, name+" is sensitive")
	case b.kind == "var":
		r = s.variable(name, b)
	case b.kind == "resource" || b.kind == "data":
		r = s.resource(name, b)
	case b.arguments["value"] == nil:
		r = unknown(b.where, name+" has no value")
	default:
		r = s.evaluate(b.arguments["value"].Expr, instance{})
	}
	s.memo[name] = r
	return r
}

func (s *scope) variable(name string, b *block) result {
	literal := func(a *hcl.Attribute) result {
		v, diags := a.Expr.Value(nil)
		if diags.HasErrors() {
			return unknown(a.Range, name+" is not a constant")
		}
		return result{value: v}
	}
	r, given := result{}, false
	if s.parent == nil {
		if a := s.root.inputs[b.labels[0]]; a != nil {
			r, given = literal(a), true
		}
	} else if a := s.call.arguments[b.labels[0]]; a != nil {
		r, given = s.parent.evaluate(a.Expr, s.own), true
	}
	if !given || r.value.IsNull() && constantIs(b.arguments["nullable"], false) {
		if b.arguments["default"] == nil {
			return unknown(b.where, name+" has no value")
		}
		r.value = r.use(literal(b.arguments["default"]))
	}
	if b.arguments["type"] == nil {
		return r
	}
	t, defaults, diags := typeOf(b.arguments["type"].Expr)
	if diags.HasErrors() {
		return unknown(b.where, "the type of "+name+" is not understood")
	}
	if defaults != nil && !r.value.IsNull() {
		r.value = defaults.Apply(r.value)
	}
	var err error
	if r.value, err = convert.Convert(r.value, t); err != nil {
		return unknown(b.where, "the value of "+name+" does not fit its type")
	}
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

// resource takes its instances from the configuration where it can, so that a stale state adds none and hides none.
func (s *scope) resource(name string, b *block) result {
	address := within(s.address, name)
	recorded := map[string]cty.Value{}
	for _, i := range s.state[address] {
		recorded[keyText(i.Key)] = cty.ObjectVal(i.Attributes)
	}
	r := s.expand(name).collect(func(i instance) result {
		if v, ok := recorded[keyText(i.key)]; ok {
			return result{value: v}
		}
		return unknown(b.where, strings.TrimPrefix(name, "resource.")+" is not in the state")
	})
	r.fromState = r.fromState || len(recorded) > 0
	return r
}

// outputNamed returns the one output that a reference to a module reads, or "" if it may read any.
func (s *scope) outputNamed(module string, steps hcl.Traversal, afterKey string) string {
	b, position := s.blocks["module."+module], 2
	if b != nil && (b.arguments["count"] != nil || b.arguments["for_each"] != nil) {
		if position++; len(steps) == 2 {
			return afterKey
		}
	}
	if position < len(steps) {
		return stepName(steps[position])
	}
	return ""
}

func (s *scope) moduleValue(name string, outputs []string, where hcl.Range) result {
	if s.children[name] == nil {
		return unknown(where, name+" is not installed")
	}
	if slices.Contains(outputs, "") {
		outputs = nil
		for _, output := range s.children[name].ofKind("output") {
			outputs = append(outputs, strings.TrimPrefix(output, "output."))
		}
	}
	key := name + " " + strings.Join(outputs, " ")
	if r, ok := s.memo[key]; ok {
		return r
	}
	s.memo[key] = s.expand(name).collect(func(i instance) result {
		var r result
		values := map[string]cty.Value{}
		for _, output := range outputs {
			values[output] = r.use(i.child.named("output."+output, where))
		}
		r.value = cty.ObjectVal(values)
		return r
	})
	return s.memo[key]
}
