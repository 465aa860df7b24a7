package hclx

import (
	"encoding/json"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// MaxNesting is how deep brackets, blocks and templates may nest. The parser recurses, and has no limit of its own.
const MaxNesting = 100

// CheckNesting refuses native HCL that nests past MaxNesting.
func CheckNesting(text []byte, name string) error {
	tokens, _ := hclsyntax.LexConfig(text, name, hcl.InitialPos) // the parser reports bad tokens
	depth := 0
	unaryOperators := 0 // each of a run, as in !!!a, is a level to the parser
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen,
			hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth = max(depth-1, 0)
		case hclsyntax.TokenBang, hclsyntax.TokenMinus:
			unaryOperators++
		default:
			unaryOperators = 0
		}
		if depth+unaryOperators > MaxNesting {
			return tooDeep(name, token.Range.Start.Line)
		}
	}
	return nil
}

// CheckJSONNesting is CheckNesting for HCL's JSON syntax. It limits the brackets, and the templates inside the strings.
func CheckJSONNesting(text []byte, name string) error {
	depth := 0
	line := 1
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\n':
			line++
		case '[', '{':
			depth++
			if depth > MaxNesting {
				return tooDeep(name, line)
			}
		case ']', '}':
			depth = max(depth-1, 0)
		case '"':
			quoted := leadingString(text[i:])
			if isTooDeepTemplate(quoted) {
				return tooDeep(name, line)
			}
			i += len(quoted) - 1
		}
	}
	return nil
}

// leadingString returns the JSON string that text starts with, quotes included. One that is not closed ends with its line.
func leadingString(text []byte) []byte {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"', '\n':
			return text[:i+1]
		}
	}
	return text
}

func isTooDeepTemplate(quoted []byte) bool {
	var template string
	if len(quoted) <= MaxNesting || json.Unmarshal(quoted, &template) != nil {
		return false
	}
	return CheckNesting([]byte("<<END_OF_STRING\n"+template+"\nEND_OF_STRING\n"), "") != nil
}

func tooDeep(name string, line int) error {
	return fmt.Errorf("%s:%d: nested deeper than the limit of %d levels", name, line, MaxNesting)
}
