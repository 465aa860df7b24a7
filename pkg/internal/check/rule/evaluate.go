package rule

import (
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/fix"
	"github.com/driftwatch/driftwatch/pkg/internal/hclx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

const defaultFix = "Change it so that the rule's conditions hold."

// target is one thing that a rule is held to.
type target struct {
	self cty.Value
	// region is where the rule's functions look things up.
	region inventory.Reader
	// wait is set for a planned resource, which a live scan will see later. It is the reason to skip a `when` or a
	// postcondition that is not known yet. Without it, and in a precondition, what is not known is a gap.
	wait error
}

// verdict is what Pass.Conclude takes.
type verdict struct {
	finding *check.Finding
	err     error
}

// evaluator holds one rule to one target after another.
type evaluator struct {
	rule  *rule
	facts *facts
	scope *hcl.EvalContext
}

func (r *rule) newEvaluator(now time.Time) evaluator {
	f := newFacts(now)
	return evaluator{rule: r, facts: f, scope: r.newScope(f.functions())}
}

func (r *rule) newScope(own functionTable) *hcl.EvalContext {
	functions := maps.Clone(pureFunctions)
	maps.Copy(functions, own)
	return &hcl.EvalContext{
		Functions: functions,
		Variables: map[string]cty.Value{"var": cty.ObjectVal(r.variables)},
	}
}

// bind sets self. An input is also var.NAME, so that a validation block can be copied from its module as it is.
func (r *rule) bind(scope *hcl.EvalContext, self cty.Value) {
	scope.Variables["self"] = self
	if r.Variable != "" {
		values := maps.Clone(r.variables)
		values[r.Variable] = self
		scope.Variables["var"] = cty.ObjectVal(values)
	}
}

func (e evaluator) judge(t target) verdict {
	r := e.rule
	r.bind(e.scope, t.self)
	e.facts.region = t.region

	if r.When != nil {
		covered, err := e.decide(r.When.Expr, t.wait)
		if err != nil {
			return verdict{err: err}
		}
		if !covered {
			return verdict{err: check.ErrNotApplicable}
		}
	}

	var messages []string
	var undecided []error
	hold := func(conditions []config.Condition, ifUnknown error) {
		for _, c := range conditions {
			holds, err := e.decide(c.Condition.Expr, ifUnknown)
			if err != nil {
				undecided = append(undecided, err)
			} else if !holds {
				messages = append(messages, textOf(c.Message, e.scope, "A condition of rule "+r.Name+" is false."))
			}
		}
	}
	hold(r.Postconditions, t.wait)
	hold(r.Preconditions, nil)
	hold(r.Validations, nil)

	v := verdict{err: errors.Join(undecided...)}
	if len(messages) > 0 {
		v.finding = &check.Finding{
			Severity:   r.severity,
			Confidence: finding.Confirmed,
			Summary:    strings.Join(messages, " "),
			Fix:        fix.Fix{Summary: textOf(r.Fix, e.scope, defaultFix)},
		}
	}
	return v
}

// decide evaluates a condition. One that fails, or is not known, gives an error and never an answer.
// ifUnknown is the error for one that is not known though nothing failed. Where it is nil, that is a gap.
func (e evaluator) decide(expr hcl.Expression, ifUnknown error) (bool, error) {
	e.facts.failures = nil
	value, err := boolOf(expr, e.scope)
	switch {
	case err == nil && value.IsKnown():
		// A look-up may have failed all the same, as in a branch that was not taken. The answer does not rest on it.
		return value.True(), nil
	case len(e.facts.failures) > 0:
		return false, errors.Join(e.facts.failures...)
	case err != nil:
		return false, problem.From(err)
	case ifUnknown != nil:
		return false, ifUnknown
	}
	why := errorAt(expr.Range(), "this rests on a value that is not known until apply, is sensitive, or is out of sight")
	return false, problem.Undecided(why.Error())
}

// boolOf evaluates a condition to true, false or an unknown value.
func boolOf(expr hcl.Expression, scope *hcl.EvalContext) (cty.Value, error) {
	value, diags := expr.Value(scope)
	if diags.HasErrors() {
		return cty.NilVal, hclx.Error(diags[:1])
	}
	value, err := convert.Convert(value, cty.Bool)
	if err != nil || value.IsNull() {
		return cty.NilVal, errorAt(expr.Range(), "this is neither true nor false")
	}
	return value, nil
}

// textOf evaluates a message, or returns otherwise: a false condition is reported even if its message cannot be made.
func textOf(attribute *hcl.Attribute, scope *hcl.EvalContext, otherwise string) string {
	if attribute == nil {
		return otherwise
	}
	value, diags := attribute.Expr.Value(scope)
	if diags.HasErrors() {
		return otherwise
	}
	value, err := convert.Convert(value, cty.String)
	if err != nil || !value.IsKnown() || value.IsNull() {
		return otherwise
	}
	return value.AsString()
}
