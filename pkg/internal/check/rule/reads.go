package rule

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

// A path leads from self to a value that an expression reads. A step is a key, a list's index, or everyItem.
type path []string

const everyItem = "\x00every"

func steps(traversal hcl.Traversal) (p path) {
	for _, step := range traversal[1:] {
		index, isIndex := step.(hcl.TraverseIndex)
		switch attribute, isAttribute := step.(hcl.TraverseAttr); {
		case isAttribute:
			p = append(p, attribute.Name)
		case isIndex && !index.Key.IsNull() && index.Key.Type() == cty.String:
			p = append(p, index.Key.AsString())
		case isIndex && !index.Key.IsNull() && index.Key.Type() == cty.Number:
			p = append(p, index.Key.AsBigFloat().Text('f', -1))
		default:
			return p // all that is below is taken as read
		}
	}
	return p
}

// readsOf lists all that an expression can read of self. Of a list that a `for` walks, that is what it reads of each item.
func readsOf(expr hcl.Expression) (reads []path) {
	walked := map[hcl.Range]*hclsyntax.ForExpr{}
	if native, ok := expr.(hclsyntax.Node); ok {
		_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics {
			if loop, ok := node.(*hclsyntax.ForExpr); ok {
				walked[loop.CollExpr.Range()] = loop
			}
			return nil
		})
	}
	for _, reference := range expr.Variables() {
		if reference.RootName() != "self" {
			continue
		}
		base, loop := steps(reference), walked[reference.SourceRange()]
		if loop == nil || len(base) == 0 {
			reads = append(reads, base)
			continue
		}
		reads = append(reads, slices.Concat(base, path{everyItem, everyItem + " counted"}))
		for _, part := range []hclsyntax.Expression{loop.KeyExpr, loop.ValExpr, loop.CondExpr} {
			if part == nil {
				continue
			}
			for _, use := range part.Variables() {
				if use.RootName() == loop.ValVar {
					reads = append(reads, slices.Concat(base, path{everyItem}, steps(use)))
				}
			}
		}
	}
	return reads
}

// fingerprint appends what value has along a path. Two resources with the same fingerprints get the same verdict.
func fingerprint(out []byte, value any, p path) []byte {
	switch value := value.(type) {
	case addonconfig.Document:
		if len(p) > 0 && p[0] != everyItem {
			entry, has := value[p[0]]
			return fingerprint(strconv.AppendBool(out, has), entry, p[1:])
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			out = fingerprint(fingerprint(out, key, nil), value[key], nil)
		}
	case []any:
		rest := path(nil)
		if len(p) > 0 {
			rest = p[1:] // every item, even where only one is read: that can only tell more resources apart
		}
		out = append(out, '[')
		for _, item := range value {
			out = fingerprint(out, item, rest)
		}
	case string:
		out = append(append(strconv.AppendInt(append(out, '"'), int64(len(value)), 10), ':'), value...)
	case json.Number:
		out = append(out, value...)
	case bool:
		out = strconv.AppendBool(out, value)
	}
	return append(out, ';')
}
