package hclx

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestNesting(t *testing.T) {
	deep := func(text string) string { return strings.Repeat(text, MaxNesting+1) }
	for name, c := range map[string]struct {
		check   func([]byte, string) error
		text    string
		tooDeep bool
	}{
		"brackets":              {check: CheckNesting, text: "\na = " + deep("["), tooDeep: true},
		"unary operators":       {check: CheckNesting, text: "\na = " + deep("!"), tooDeep: true},
		"many, but shallow":     {check: CheckNesting, text: "a = " + deep("[-1]")},
		"JSON":                  {check: CheckJSONNesting, text: "\n" + deep("["), tooDeep: true},
		"JSON, but shallow":     {check: CheckJSONNesting, text: deep("[]")},
		"a template in JSON":    {check: CheckJSONNesting, text: "\n\"${" + deep("(") + "\"", tooDeep: true},
		"brackets in a string":  {check: CheckJSONNesting, text: `"\"` + deep("[") + `"`},
		"a string never closed": {check: CheckJSONNesting, text: `"` + deep("[")},
	} {
		err := c.check([]byte(c.text), "f")
		if c.tooDeep != (err != nil) || err != nil && !strings.HasPrefix(err.Error(), "f:2: nested deeper") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestErrorNamesFileAndLine(t *testing.T) {
	_, diags := hclsyntax.ParseConfig([]byte("a = 1\na = 2"), "f.hcl", hcl.InitialPos)
	if err := Error(diags); err == nil || !strings.HasPrefix(err.Error(), "f.hcl:2: Attribute redefined: ") {
		t.Errorf("got %v", err)
	}
	if err := Error(hcl.Diagnostics{{Severity: hcl.DiagWarning}}); err != nil {
		t.Errorf("a warning gave %v", err)
	}
}
