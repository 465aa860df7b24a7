// Package hclx holds what every reader of HCL shares: a nesting limit and the wording of errors.
package hclx

import (
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// MaxNesting is how deep brackets, blocks and templates may nest. The parser recurses, and has no limit of its own.
const MaxNesting = 100

// CheckNesting refuses native HCL that nests past MaxNesting.
func CheckNesting(text []byte, name string) error {
	tokens, _ := hclsyntax.LexConfig(text, name, hcl.InitialPos) // the parser reports bad tokens
	depth, unary := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth = max(depth-1, 0)
		case hclsyntax.TokenBang, hclsyntax.TokenMinus:
			unary++
		default:
			unary = 0
		}
		if depth+unary > MaxNesting {
			return fmt.Errorf("%s:%d: nested deeper than the limit of %d levels", name, token.Range.Start.Line, MaxNesting)
		}
	}
	return nil
}

// Error gives each error of diags a line of its own: file, line, and what is wrong. It is nil if there is none.
func Error(diags hcl.Diagnostics) error {
	var lines []error
	for _, d := range diags {
		if d.Severity != hcl.DiagError {
			continue
		}
		text := d.Summary
		if d.Detail != "" {
			text += ": " + d.Detail
		}
		if d.Subject != nil {
			text = fmt.Sprintf("%s:%d: %s", d.Subject.Filename, d.Subject.Start.Line, text)
		}
		lines = append(lines, errors.New(text))
	}
	return errors.Join(lines...)
}
