package funcs

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func isSequence(t cty.Type) bool { return t.IsListType() || t.IsTupleType() || t.IsSetType() }

var length = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	switch t := args[0].Type(); {
	case t == cty.String:
		return stdlib.Strlen(args[0])
	case t.IsObjectType():
		return cty.NumberIntVal(int64(len(t.AttributeTypes()))), nil
	case isSequence(t) || t.IsMapType():
		return args[0].Length(), nil
	}
	return cty.NilVal, errors.New("argument must be a string, a collection or an object")
}, cty.DynamicPseudoType)

var (
	anyTrue = decidedBy(cty.True)
	allTrue = decidedBy(cty.False)
)

// decidedBy makes a function of a list of booleans that one item settles, even if others are unknown. A null counts as false.
func decidedBy(decisive cty.Value) function.Function {
	return define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		result := decisive.Not()
		for _, item := range args[0].AsValueSlice() {
			if !item.IsKnown() {
				result = cty.UnknownVal(cty.Bool)
				continue
			}
			if isTrue := !item.IsNull() && item.True(); isTrue == decisive.True() {
				return decisive, nil
			}
		}
		return result, nil
	}, cty.List(cty.Bool))
}

var errNotOne = errors.New("argument must be a list, set or tuple of at most one item")

var one = define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
	switch list := args[0]; {
	case !isSequence(list.Type()):
		return cty.NilVal, errNotOne
	case !list.Length().IsKnown():
		return cty.DynamicVal, nil
	case list.LengthInt() == 1:
		return list.AsValueSlice()[0], nil
	case list.LengthInt() == 0 && list.Type().IsCollectionType():
		return cty.NullVal(list.Type().ElementType()), nil
	case list.LengthInt() == 0:
		return cty.NullVal(cty.DynamicPseudoType), nil
	}
	return cty.NilVal, errNotOne
}, cty.DynamicPseudoType)

var sum = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.Number), nil
	}
	if args[0].LengthInt() == 0 {
		return cty.NilVal, errors.New("cannot sum an empty list")
	}
	total := cty.Zero
	for _, item := range args[0].AsValueSlice() {
		if item.IsNull() {
			return cty.NilVal, errors.New("cannot sum null")
		}
		total = total.Add(item)
	}
	return total, nil
}, cty.List(cty.Number))

var index = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	if t := args[0].Type(); !t.IsListType() && !t.IsTupleType() {
		return cty.NilVal, errors.New("argument must be a list or tuple")
	}
	for i, item := range args[0].AsValueSlice() {
		equal := item.Equals(args[1])
		if !equal.IsKnown() {
			return cty.UnknownVal(cty.Number), nil
		}
		if equal.True() {
			return cty.NumberIntVal(int64(i)), nil
		}
	}
	return cty.NilVal, errors.New("item not found")
}, cty.DynamicPseudoType, cty.DynamicPseudoType)

// lookup differs from cty's in that the default may be null or left out.
var lookup = function.New(&function.Spec{
	Params:   []function.Parameter{{Name: "map", Type: cty.DynamicPseudoType}, {Name: "key", Type: cty.String}},
	VarParam: &anything,
	Type:     function.StaticReturnType(cty.DynamicPseudoType),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		from := args[0]
		key := args[1]
		t := from.Type()
		switch {
		case len(args) > 3 || !t.IsMapType() && !t.IsObjectType():
			return cty.NilVal, errors.New("lookup takes a map, a key and at most one default")
		case t.IsObjectType() && t.HasAttribute(key.AsString()):
			return from.GetAttr(key.AsString()), nil
		case t.IsMapType() && from.HasIndex(key).True():
			return from.Index(key), nil
		case len(args) == 2:
			return cty.NilVal, errors.New("the map has no such key")
		case t.IsMapType():
			return convert.Convert(args[2], t.ElementType())
		}
		return args[2], nil
	},
})

// coalesce differs from cty's in that it skips empty strings too.
var coalesce = function.New(&function.Spec{
	VarParam: &anything,
	Type:     stdlib.CoalesceFunc.ReturnTypeForValues,
	Impl: func(args []cty.Value, t cty.Type) (cty.Value, error) {
		for _, arg := range args {
			arg, err := convert.Convert(arg, t)
			if err != nil {
				return cty.NilVal, err
			}
			if !arg.IsKnown() {
				return cty.UnknownVal(t), nil
			}
			if !arg.IsNull() && !arg.RawEquals(cty.StringVal("")) {
				return arg, nil
			}
		}
		return cty.NilVal, errors.New("every argument is null or empty")
	},
})
