package module

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/terraform"
)

const certificateType = "aws_acm_certificate"

// Evaluate adds what the folder declares to source, which holds the folder's state. instances are that state's.
// A certificate or Kubernetes object that the state lacks is added with no State.
func (r *Root) Evaluate(source *declared.Source, instances []terraform.Instance) {
	source.Locked = maps.Clone(r.locked)
	e := &run{root: r, state: map[string][]terraform.Instance{}}
	for _, i := range instances {
		name := i.Type + "." + i.Name
		if i.Data {
			name = "data." + name
		}
		address := within(respell(i.Module, true), name)
		e.state[address] = append(e.state[address], i)
	}
	blocks := map[string]*block{}
	r.tree.index("", blocks)
	w := &writer{source: source, resources: map[string]*declared.Resource{}, present: map[*block]bool{}}
	for _, resource := range source.Resources {
		w.resources[respell(resource.Address, true)] = resource
		if b := blocks[respell(resource.Address, false)]; b != nil {
			resource.Declared = b.declaration()
			w.present[b] = true
		}
	}
	w.walk(e.newScope(r.tree, ""))
}

// index keys every resource block by its address without instance keys.
func (n *node) index(address string, blocks map[string]*block) {
	for _, name := range n.ofKind("resource", "data") {
		blocks[within(address, name)] = n.blocks[name]
	}
	for name, child := range n.children {
		child.index(within(address, name), blocks)
	}
}

func (n *node) mayHoldCertificates() bool {
	for _, name := range n.ofKind("module") {
		if child := n.children[name]; child == nil || child.mayHoldCertificates() {
			return true
		}
	}
	return n.declares("resource", certificateType)
}

// writer puts the outcome of an evaluation into a source.
type writer struct {
	source    *declared.Source
	resources map[string]*declared.Resource
	// present holds the blocks that already have a resource in the source.
	present map[*block]bool
}

func (w *writer) unevaluated(address, resourceType, why string) {
	w.source.Unevaluated = append(w.source.Unevaluated, declared.Unevaluated{Address: address, Type: resourceType, Why: why})
}

func (w *writer) declare(address string, b *block) *declared.Declaration {
	if w.resources[address] == nil {
		w.resources[address] = &declared.Resource{Address: address, Type: b.labels[0], Data: b.kind == "data"}
		w.source.Resources = append(w.source.Resources, w.resources[address])
	}
	w.present[b], w.resources[address].Declared = true, b.declaration()
	return w.resources[address].Declared
}

func (w *writer) lacksObject(b *block) bool {
	return !w.present[b] && strings.HasPrefix(b.labels[0], "kubernetes_") && resource.Wanted(b.labels[0], b.kind == "data")
}

func (w *writer) walk(s *scope) {
	for _, name := range s.ofKind("resource", "data") {
		b, address := s.blocks[name], within(s.address, name)
		if b.kind == "resource" && b.labels[0] == certificateType {
			e := s.expand(name)
			if e.why != "" {
				w.unevaluated(address, certificateType, e.why)
			}
			for _, i := range e.instances {
				s.setArguments(w.declare(address+keyText(i.key), b), b, i)
			}
		} else if w.lacksObject(b) {
			e := s.expand(name)
			if e.why != "" {
				w.declare(address, b)
			}
			for _, i := range e.instances {
				w.declare(address+keyText(i.key), b)
			}
		}
	}
	for _, name := range s.ofKind("module") {
		e, child, address := s.expand(name), s.children[name], within(s.address, name)
		switch {
		case e.why == "" && len(e.instances) == 0:
		case child == nil:
			w.unevaluated(address, "", at(s.blocks[name].where, "the module is not installed; run terraform init"))
		case e.why != "":
			if child.mayHoldCertificates() {
				w.unevaluated(address, "", e.why)
			}
			w.declareObjects(child, address)
		default:
			for _, i := range e.instances {
				w.walk(i.child)
			}
		}
	}
}

// declareObjects names the Kubernetes blocks of a module whose instances are not known.
func (w *writer) declareObjects(n *node, address string) {
	for _, name := range n.ofKind("resource", "data", "module") {
		if child := n.children[name]; child != nil {
			w.declareObjects(child, within(address, name))
		} else if b := n.blocks[name]; b.kind != "module" && w.lacksObject(b) {
			w.declare(within(address, name), b)
		}
	}
}

func (s *scope) setArguments(d *declared.Declaration, b *block, own instance) {
	raw, why := declared.Values{}, map[string]string{}
	for _, name := range certificateArguments {
		a := b.arguments[name]
		if a == nil {
			continue
		}
		r, t := s.evaluate(a.Expr, own), cty.String
		if name == "subject_alternative_names" {
			t = cty.List(cty.String)
		}
		v, err := convert.Convert(r.value, t)
		switch {
		case err != nil:
			raw[name], why[name] = declared.Unknown, at(a.Range, "the value is not a "+t.FriendlyName())
		case v.IsNull():
		case name == resource.IsImported:
			raw[name], why[name] = declared.Unknown, at(a.Range, "a certificate's body is not kept")
		case v.IsWhollyKnown():
			raw[name] = v
		default:
			raw[name], why[name] = v, r.why
		}
	}
	d.Arguments = resource.Reduce(certificateType, raw)
	if d.Arguments.Has(resource.IsImported) {
		d.Arguments.Values[resource.IsImported] = declared.Unknown
	}
	if len(why) > 0 {
		d.Why = why
	}
}

func (b *block) declaration() *declared.Declaration {
	return &declared.Declaration{
		File:                b.where.Filename,
		Line:                b.where.Start.Line,
		IgnoreChanges:       ignoredPaths(b.lifecycle["ignore_changes"]),
		CreateBeforeDestroy: constantIs(b.lifecycle["create_before_destroy"], true),
		PreventDestroy:      constantIs(b.lifecycle["prevent_destroy"], true),
	}
}

func ignoredPaths(a *hcl.Attribute) (paths []string) {
	if a == nil {
		return nil
	}
	if hcl.ExprAsKeyword(a.Expr) == "all" {
		return []string{"all"}
	}
	items, _ := hcl.ExprList(a.Expr)
	for _, item := range items {
		steps, diags := hcl.AbsTraversalForExpr(item)
		if diags.HasErrors() { // the quoted form of Terraform 0.11
			quoted := constantText(&hcl.Attribute{Expr: item})
			if quoted == "*" {
				return []string{"all"}
			}
			steps, diags = hclsyntax.ParseTraversalAbs([]byte(quoted), "", hcl.InitialPos)
		}
		if !diags.HasErrors() {
			paths = append(paths, pathText(steps, true))
		}
	}
	return paths
}
