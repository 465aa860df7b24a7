// Package rule turns conditions written in HCL, the user's and the compliance pack's, into checks.
package rule

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/hclx/funcs"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// PackPrefix starts the id of each rule of the built-in pack, which runs only when asked for.
const PackPrefix = "compliance-"

//go:embed pack.hcl
var packText []byte

// Pack returns the built-in compliance rules.
var Pack = sync.OnceValues(func() ([]*check.Check, error) {
	cfg, err := config.Parse(packText, "pack.hcl")
	if err != nil {
		return nil, err
	}
	return compileAll(cfg, PackPrefix)
})

// Types gives the type of `self` for each resource that a rule can name.
var Types = func() map[string]cty.Type {
	types := maps.Clone(resource.Types)
	certificate := maps.Clone(types["aws_acm_certificate"].AttributeTypes())
	delete(certificate, "domain_validation_options") // which is not read live
	types["aws_acm_certificate"] = cty.Object(certificate)
	return types
}()

var (
	pure     = funcs.Table()
	nameForm = regexp.MustCompile(`^\w[\w.-]*$`)
)

// rule is a checked rule.
type rule struct {
	config.Rule
	severity  finding.Severity
	variables map[string]cty.Value
	// reads is what its expressions read of self, and self the part of the resource's type that holds that.
	reads []path
	self  cty.Type
	needs needs
}

// Compile checks a configuration's variables and rules, and returns a check for each rule. It calls nothing.
func Compile(cfg *config.Config) ([]*check.Check, error) { return compileAll(cfg, "rule-") }

func compileAll(cfg *config.Config, prefix string) ([]*check.Check, error) {
	values, problems := variables(cfg)
	if problems != nil {
		return nil, problems
	}
	var checks []*check.Check
	for i, block := range cfg.Rules {
		r := &rule{Rule: block, severity: cmp.Or(finding.Severity(block.Severity), finding.Medium), variables: values}
		err := cmp.Or(r.checkForm(), r.checkExpressions())
		if slices.ContainsFunc(cfg.Rules[:i], func(earlier config.Rule) bool { return earlier.Name == block.Name }) {
			err = errorAt(block.Range, "rule %q is declared twice", block.Name)
		}
		c := &check.Check{ID: prefix + block.Name, Doc: r.page(prefix + block.Name), Control: block.Control, Custom: prefix != PackPrefix, Region: r.judgeLive, Source: r.judgePlan}
		if block.Variable != "" {
			c.Region, c.Source = nil, r.judgeInput
		}
		checks, problems = append(checks, c), errors.Join(problems, err)
	}
	return checks, problems
}

func (r *rule) conditions() []config.Condition {
	return slices.Concat(r.Preconditions, r.Postconditions, r.Validations)
}

func (r *rule) checkForm() error {
	_, known := Types[r.Resource]
	switch {
	case !nameForm.MatchString(r.Name):
		return errorAt(r.Range, "%q is not a rule's name: use letters, digits, dots and dashes", r.Name)
	case (r.Resource == "") == (r.Variable == ""):
		return errorAt(r.Range, "rule %q needs either a resource or a variable", r.Name)
	case r.Resource != "" && !known:
		names := slices.Sorted(maps.Keys(Types))
		return errorAt(r.Range, "rules cannot name %q.%s", r.Resource, cmp.Or(didYouMean(r.Resource, names), " They can name "+strings.Join(names, ", ")+"."))
	case r.severity.Rank() < 0:
		return errorAt(r.Range, "%q is not one of info, low, medium, high and critical", r.Severity)
	case r.Resource != "" && (len(r.Validations) > 0 || len(r.conditions()) == 0):
		return errorAt(r.Range, "rule %q names a resource, so it takes precondition and postcondition blocks, and at least one", r.Name)
	case r.Variable != "" && (len(r.Validations) == 0 || len(r.Validations) != len(r.conditions())):
		return errorAt(r.Range, "rule %q names a variable, so it takes validation blocks, and at least one", r.Name)
	}
	for _, c := range r.conditions() {
		if err := complete(c); err != nil {
			return err
		}
	}
	return nil
}

func complete(c config.Condition) error {
	if c.Condition == nil || c.Message == nil {
		return errorAt(c.Range, "this block needs both %s", "condition and error_message")
	}
	return nil
}

func (r *rule) page(id string) string {
	subject := "each `" + r.Resource + "`, live and in each plan"
	if r.Variable != "" {
		subject = "the input `" + r.Variable + "`, in each plan and folder"
	}
	summary := cmp.Or(r.Description, "A rule of the configuration.")
	if r.Control != "" {
		summary += " (Security Hub control " + r.Control + ")"
	}
	return fmt.Sprintf("# %s\n\n%s\n\n## What it means\n\nIt is judged on %s. The finding is `%s`.\n\n## How to fix it\n\n%s\n",
		id, summary, subject, r.severity, text(r.Fix, nil, defaultFix))
}

func errorAt(where hcl.Range, format string, texts ...string) error {
	args := []any{where.Filename, where.Start.Line}
	for _, text := range texts {
		args = append(args, text)
	}
	return fmt.Errorf("%s:%d: "+format, args...)
}
