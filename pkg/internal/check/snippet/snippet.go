// Package snippet writes the parts of a fix that users paste. Scanned text stays text in each.
package snippet

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Shell joins words into a command for a POSIX shell, quoting those that need it.
func Shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// AWS is an AWS CLI command in a region.
func AWS(region string, words ...string) string {
	return Shell(append([]string{"aws"}, append(words, "--region", region)...)...)
}

// Quote writes text as an HCL string, with no interpolation.
func Quote(text string) string {
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}

// List writes texts as an HCL list.
func List(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// JSONEncode writes `name = jsonencode({...})` for a JSON document.
func JSONEncode(name string, document json.RawMessage) (string, error) {
	var value ctyjson.SimpleJSONValue
	if err := value.UnmarshalJSON(document); err != nil {
		return "", err
	}
	return HCL("%s = jsonencode(%s)", name, string(hclwrite.TokensForValue(value.Value).Bytes())), nil
}

// HCL fills in a template and formats it as `terraform fmt` would. Pass scanned text through Quote first.
func HCL(template string, parts ...string) string {
	args := make([]any, len(parts))
	for i, part := range parts {
		args[i] = part
	}
	return strings.TrimSpace(string(hclwrite.Format(fmt.Appendf(nil, template, args...))))
}
