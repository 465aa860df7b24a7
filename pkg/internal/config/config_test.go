package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "scope {\n  accounts = [\"012345678901\", 001234567890]\n}\nterraform {\n  source = \"infra\"\n}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{"plain": text, "crlf": strings.ReplaceAll(text, "\n", "\r\n"), "bom": "\ufeff" + text, "utf16": utf16} {
		path := filepath.Join(t.TempDir(), "c.hcl")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		c, err := Load(path)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if !slices.Equal(c.Scope.Accounts, []string{"012345678901", "001234567890"}) || c.Sources[0].Location != filepath.Join(filepath.Dir(path), "infra") {
			t.Errorf("%s: read as %+v", name, c)
		}
	}
}

// refused asserts that each text is refused with a message that holds what it maps to.
func refused(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if _, err := Parse([]byte(text), "c.hcl"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestMistakesAreRefusedByName(t *testing.T) {
	refused(t, map[string]string{
		"scop {}":                                  `c.hcl:1: Unsupported block type: Blocks of type "scop" are not expected here. Did you mean "scope"?`,
		"scope {\n accounts = [12345678901]\n}":    `c.hcl:2: "12345678901" is not an account id`,
		"scope {\n accounts = \"123456789012\"\n}": "c.hcl:2: expected a list",
		`scope { regions = ["europe"] }`:           `"europe" is not a region`,
		`scope { role = "arn:aws:iam::1:role/x" }`: "give the name, not the ARN",
		"scope {":                             "c.hcl:1: Unclosed",
		"x = " + strings.Repeat("[", 100_000): "nested deeper than the limit of 100",
	})
}
