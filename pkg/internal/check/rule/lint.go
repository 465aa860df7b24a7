package rule

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/hclx"
)

// wrongForAnyValue holds the summaries of the errors that no resource could avoid.
var wrongForAnyValue = []string{"Unsupported attribute", "Unknown variable", "Call to unknown function", "Not enough function arguments", "Too many function arguments"}

var quotedName = regexp.MustCompile(`attribute named "([^"]+)"`)

// checkExpressions tries each expression on a sample of its type, and notes what the rule needs fetched.
func (r *rule) checkExpressions() (problems error) {
	self := cty.DynamicVal
	if t, known := Types[r.Resource]; known {
		self = sampleOf(t)
	}
	scope := r.scope(&facts{})
	r.bind(scope, self)
	names := slices.Concat(attributeNames(self.Type()), slices.Collect(maps.Keys(r.variables)))
	for _, l := range lookUps {
		names = append(names, attributeNames(l.returns)...)
	}
	written := []*hcl.Attribute{r.When, r.Fix}
	for _, c := range r.conditions() {
		written = append(written, c.Condition, c.Message)
	}
	for _, attribute := range written {
		if attribute == nil {
			continue
		}
		r.reads = append(r.reads, readsOf(attribute.Expr)...)
		if d := firstMistake(attribute.Expr, scope); d != nil {
			if name := quotedName.FindStringSubmatch(d.Detail); name != nil {
				d.Detail += didYouMean(name[1], names)
			}
			problems = errors.Join(problems, hclx.Error(hcl.Diagnostics{d}))
		}
	}
	r.noteNeeds()
	return problems
}

// firstMistake also tries each reference and call alone, since try() and can() would hide a mistake in one.
func firstMistake(expr hcl.Expression, scope *hcl.EvalContext) *hcl.Diagnostic {
	_, diags := expr.Value(scope)
	for _, reference := range expr.Variables() {
		_, more := reference.TraverseAbs(scope)
		diags = append(diags, more...)
	}
	if native, ok := expr.(hclsyntax.Node); ok {
		diags = append(diags, hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics {
			call, isCall := node.(*hclsyntax.FunctionCallExpr)
			if !isCall {
				return nil
			}
			_, more := (&hclsyntax.FunctionCallExpr{Name: call.Name, NameRange: call.NameRange}).Value(scope)
			return slices.DeleteFunc(more, func(d *hcl.Diagnostic) bool { return d.Summary != "Call to unknown function" })
		})...)
	}
	if i := slices.IndexFunc(diags, func(d *hcl.Diagnostic) bool { return slices.Contains(wrongForAnyValue, d.Summary) }); i >= 0 {
		return diags[i]
	}
	return nil
}

// noteNeeds narrows self to the attributes that the rule reads, and notes those that take calls of their own.
func (r *rule) noteNeeds() {
	whole, known := Types[r.Resource]
	if !known {
		return
	}
	read := maps.Clone(whole.AttributeTypes())
	maps.DeleteFunc(read, func(name string, _ cty.Type) bool {
		return !slices.ContainsFunc(r.reads, func(p path) bool { return len(p) == 0 || p[0] == name })
	})
	r.self = cty.Object(read)
	reads := func(names ...string) bool { return slices.ContainsFunc(names, r.self.HasAttribute) }
	switch r.Resource {
	case "aws_instance":
		r.needs.volumes = reads("root_block_device", "ebs_block_device")
	case "aws_acm_certificate":
		r.needs.tags, r.needs.detail = reads("tags", "tags_all"), reads("validation_method", "options", "certificate_authority_arn")
	}
}

func attributeNames(t cty.Type) (names []string) {
	if t.IsListType() {
		return attributeNames(t.ElementType())
	}
	if t.IsObjectType() {
		for name, inner := range t.AttributeTypes() {
			names = append(append(names, name), attributeNames(inner)...)
		}
	}
	return names
}

func didYouMean(given string, names []string) string {
	const farthest = 3
	distance := func(name string) int { return levenshtein.Distance(given, name, nil) }
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == given || distance(name) > farthest })
	if len(names) == 0 {
		return ""
	}
	return ` Did you mean "` + slices.MinFunc(names, func(a, b string) int { return cmp.Or(distance(a)-distance(b), strings.Compare(a, b)) }) + `"?`
}
