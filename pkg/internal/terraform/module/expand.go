package module

import (
	"fmt"
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// The symbols by which an instance's expressions refer to it.
const (
	countSymbol = "count"
	eachSymbol  = "each"
)

// instance is one repetition of a block. The zero value is that of a block which does not repeat.
type instance struct {
	key cty.Value
	// symbol is countSymbol, eachSymbol or "", and symbolValue is what it stands for.
	symbol      string
	symbolValue result
	// child is set for an instance of an installed module.
	child *scope
}

// expansion is what count or for_each yields.
type expansion struct {
	instances []instance
	symbol    string
	// why says why the instances are not known. There are then none.
	why       string
	fromState bool
}

func (e *expansion) isKnown() bool { return e.why == "" }

func unexpanded(where hcl.Range, reason string) *expansion { return &expansion{why: at(where, reason)} }

func tooManyInstances(where hcl.Range) *expansion {
	return unexpanded(where, fmt.Sprintf("more instances than the limit of %d", maxInstances))
}

// expand returns the instances of a resource, data or module block. It works them out once.
func (s *scope) expand(b *block) *expansion {
	if e := s.expansions[b]; e != nil {
		return e
	}
	s.expansions[b] = unexpanded(b.where, "count or for_each depends on itself") // what a cycle finds
	e := s.instancesOf(b)
	if child := s.children[b.name()]; child != nil {
		e = s.withChildScopes(e, b, child)
	}
	s.expansions[b] = e
	return e
}

func (s *scope) instancesOf(b *block) *expansion {
	if count := b.arguments["count"]; count != nil {
		return expandCount(s.evaluate(count.Expr, instance{}), count.Range)
	}
	if forEach := b.arguments["for_each"]; forEach != nil {
		return expandForEach(s.evaluate(forEach.Expr, instance{}), forEach.Range)
	}
	if enabled := b.lifecycle["enabled"]; enabled != nil { // OpenTofu's
		value := s.evaluate(enabled.Expr, instance{}).value
		if value.RawEquals(cty.False) {
			return &expansion{}
		}
		if !value.RawEquals(cty.True) {
			return unexpanded(enabled.Range, "enabled is not known")
		}
	}
	return &expansion{instances: []instance{{}}}
}

// withChildScopes gives each instance of a module block its scope.
func (s *scope) withChildScopes(e *expansion, call *block, child *node) *expansion {
	if s.scopeCount+len(e.instances) > maxScopes {
		return unexpanded(call.where, fmt.Sprintf("more module instances than the limit of %d", maxScopes))
	}
	for i, own := range e.instances {
		called := s.newScope(child, within(s.address, call.name())+keyText(own.key))
		called.caller = &caller{scope: s, block: call, instance: own}
		e.instances[i].child = called
	}
	return e
}

func expandCount(count result, where hcl.Range) *expansion {
	v, err := convert.Convert(count.value, cty.Number)
	if err == nil && !v.IsKnown() {
		return &expansion{why: "count is not known: " + count.why}
	}
	isWhole := err == nil && !v.IsNull() && v.AsBigFloat().IsInt() && v.AsBigFloat().Sign() >= 0
	if !isWhole {
		return unexpanded(where, "count is not a whole number")
	}
	n, accuracy := v.AsBigFloat().Int64()
	if n > maxInstances || accuracy != big.Exact {
		return tooManyInstances(where)
	}
	e := &expansion{symbol: countSymbol, fromState: count.fromState}
	for i := range n {
		key := cty.NumberIntVal(i)
		e.instances = append(e.instances, instance{
			key:    key,
			symbol: countSymbol,
			symbolValue: result{
				value:     cty.ObjectVal(declared.Values{"index": key}),
				fromState: count.fromState,
			},
		})
	}
	return e
}

func expandForEach(forEach result, where hcl.Range) *expansion {
	const invalid = "for_each is neither a map nor a set of strings"
	v := forEach.value
	isSet := v.Type().IsSetType()
	isKeyed := v.Type().IsMapType() || v.Type().IsObjectType()
	keysAreUnknown := !v.IsKnown() || isSet && !v.IsWhollyKnown()
	switch {
	case keysAreUnknown:
		return &expansion{why: "for_each is not known: " + forEach.why}
	case v.IsNull(), !isSet && !isKeyed:
		return unexpanded(where, invalid)
	case v.LengthInt() > maxInstances:
		return tooManyInstances(where)
	}
	e := &expansion{symbol: eachSymbol, fromState: forEach.fromState}
	for items := v.ElementIterator(); items.Next(); {
		key, item := items.Element()
		if key.Type() != cty.String || key.IsNull() {
			return unexpanded(where, invalid)
		}
		each := result{
			value:     cty.ObjectVal(declared.Values{"key": key, "value": item}),
			fromState: forEach.fromState,
		}
		if !item.IsWhollyKnown() {
			each.why = forEach.why
		}
		e.instances = append(e.instances, instance{key: key, symbol: eachSymbol, symbolValue: each})
	}
	return e
}

// collect gives the value of a reference to the whole block: a list for count, a map for for_each, or else its one value.
func (e *expansion) collect(valueOf func(instance) result) result {
	r := result{value: declared.Unknown, why: e.why, fromState: e.fromState}
	if !e.isKnown() {
		return r
	}
	items := make([]cty.Value, len(e.instances))
	for n, i := range e.instances {
		items[n] = r.use(valueOf(i))
	}
	switch {
	case e.symbol == countSymbol:
		r.value = cty.TupleVal(items)
	case e.symbol == eachSymbol:
		byKey := declared.Values{}
		for n, i := range e.instances {
			byKey[i.key.AsString()] = items[n]
		}
		r.value = cty.ObjectVal(byKey)
	case len(items) == 0: // not enabled
		r.value = declared.Null
	default:
		r.value = items[0]
	}
	return r
}
