package module

import (
	"fmt"
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// instance is one repetition of a block. symbol is "count", "each" or "", and result is that symbol's value.
type instance struct {
	result
	symbol string
	key    cty.Value
	// child is set for an instance of an installed module.
	child *scope
}

// expansion is what count or for_each yields. Its instances are not known if why is set.
type expansion struct {
	symbol, why string
	fromState   bool
	instances   []instance
}

var noKey = cty.NullVal(cty.DynamicPseudoType)

func (s *scope) expand(name string) *expansion {
	if e := s.expansions[name]; e != nil {
		return e
	}
	b := s.blocks[name]
	s.expansions[name] = &expansion{why: at(b.where, "count or for_each depends on itself")}
	e := &expansion{instances: []instance{{key: noKey}}}
	if a := b.arguments["count"]; a != nil {
		e = counted(s.evaluate(a.Expr, instance{}), a.Range)
	} else if a := b.arguments["for_each"]; a != nil {
		e = keyed(s.evaluate(a.Expr, instance{}), a.Range)
	} else if a := b.lifecycle["enabled"]; a != nil { // OpenTofu's
		if enabled := s.evaluate(a.Expr, instance{}).value; enabled.RawEquals(cty.False) {
			e.instances = nil
		} else if !enabled.RawEquals(cty.True) {
			e = &expansion{why: at(a.Range, "enabled is not known")}
		}
	}
	if child := s.children[name]; child != nil {
		if s.scopes+len(e.instances) > maxScopes {
			e = &expansion{why: at(b.where, fmt.Sprintf("more module instances than the limit of %d", maxScopes))}
		}
		for i, own := range e.instances {
			called := s.newScope(child, within(s.address, name)+keyText(own.key))
			called.parent, called.call, called.own = s, b, own
			e.instances[i].child = called
		}
	}
	s.expansions[name] = e
	return e
}

func tooMany(where hcl.Range) *expansion {
	return &expansion{why: at(where, fmt.Sprintf("more instances than the limit of %d", maxInstances))}
}

func counted(r result, where hcl.Range) *expansion {
	v, err := convert.Convert(r.value, cty.Number)
	if err == nil && !v.IsKnown() {
		return &expansion{why: "count is not known: " + r.why}
	}
	if err != nil || v.IsNull() || !v.AsBigFloat().IsInt() || v.AsBigFloat().Sign() < 0 {
		return &expansion{why: at(where, "count is not a whole number")}
	}
	n, accuracy := v.AsBigFloat().Int64()
	if n > maxInstances || accuracy != big.Exact {
		return tooMany(where)
	}
	e := &expansion{symbol: "count", fromState: r.fromState}
	for i := range n {
		key := cty.NumberIntVal(i)
		r.value = cty.ObjectVal(map[string]cty.Value{"index": key})
		e.instances = append(e.instances, instance{result: r, symbol: e.symbol, key: key})
	}
	return e
}

func keyed(r result, where hcl.Range) *expansion {
	v, t := r.value, r.value.Type()
	invalid := &expansion{why: at(where, "for_each is neither a map nor a set of strings")}
	switch {
	case !v.IsKnown() || t.IsSetType() && !v.IsWhollyKnown():
		return &expansion{why: "for_each is not known: " + r.why}
	case v.IsNull() || !t.IsSetType() && !t.IsMapType() && !t.IsObjectType():
		return invalid
	case v.LengthInt() > maxInstances:
		return tooMany(where)
	}
	e := &expansion{symbol: "each", fromState: r.fromState}
	for items := v.ElementIterator(); items.Next(); {
		key, item := items.Element()
		if key.Type() != cty.String || key.IsNull() {
			return invalid
		}
		own := instance{result: r, symbol: e.symbol, key: key}
		if own.value = cty.ObjectVal(map[string]cty.Value{"key": key, "value": item}); item.IsWhollyKnown() {
			own.why = ""
		}
		e.instances = append(e.instances, own)
	}
	return e
}

// collect gives the value of a reference to the whole block.
func (e *expansion) collect(valueOf func(instance) result) result {
	r := result{value: cty.DynamicVal, why: e.why, fromState: e.fromState}
	if e.why != "" {
		return r
	}
	items, byKey := make([]cty.Value, len(e.instances)), map[string]cty.Value{}
	for n, i := range e.instances {
		if items[n] = r.use(valueOf(i)); e.symbol == "each" {
			byKey[i.key.AsString()] = items[n]
		}
	}
	switch {
	case e.symbol == "count":
		r.value = cty.TupleVal(items)
	case e.symbol == "each":
		r.value = cty.ObjectVal(byKey)
	case len(items) == 0:
		r.value = cty.NullVal(cty.DynamicPseudoType)
	default:
		r.value = items[0]
	}
	return r
}
