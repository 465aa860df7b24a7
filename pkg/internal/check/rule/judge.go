package rule

import (
	"errors"
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/hclx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

const defaultFix = "Change it so that the rule's conditions hold."

func (r *rule) scope(f *facts) *hcl.EvalContext {
	functions := f.functions()
	maps.Copy(functions, pure)
	return &hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{"var": cty.ObjectVal(r.variables)}}
}

// bind sets self. An input is also var.NAME, so that a validation block can be copied from its module as it is.
func (r *rule) bind(scope *hcl.EvalContext, self cty.Value) {
	if scope.Variables["self"] = self; r.Variable != "" {
		values := maps.Clone(r.variables)
		values[r.Variable] = self
		scope.Variables["var"] = cty.ObjectVal(values)
	}
}

// truth evaluates a condition.
func truth(expr hcl.Expression, scope *hcl.EvalContext) (holds, known bool, err error) {
	value, diags := expr.Value(scope)
	if diags.HasErrors() {
		return false, false, hclx.Error(diags[:1])
	}
	if value.Type() != cty.Bool {
		value, err = convert.Convert(value, cty.Bool)
	}
	if err != nil || value.IsNull() {
		return false, false, errorAt(expr.Range(), "this is neither true nor false")
	}
	return value.IsKnown() && value.True(), value.IsKnown(), nil
}

// text evaluates a message. A failure is reported even if its message cannot be made.
func text(attribute *hcl.Attribute, scope *hcl.EvalContext, otherwise string) string {
	if attribute == nil {
		return otherwise
	}
	value, diags := attribute.Expr.Value(scope)
	if value, err := convert.Convert(value, cty.String); err == nil && !diags.HasErrors() && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return otherwise
}

// evaluation holds one rule against one resource after another.
type evaluation struct {
	*rule
	facts *facts
	scope *hcl.EvalContext
	// planned is set for a plan, on which a postcondition that is not yet known is left to the live scan.
	planned bool
}

func (r *rule) start(p *check.Pass, planned bool) evaluation {
	f := &facts{now: p.Now, known: map[[4]string]cty.Value{}}
	return evaluation{r, f, r.scope(f), planned}
}

var errDeferred = errors.New("left to the live scan")

// decide evaluates one expression. One that fails, or is not known, is an error and never a pass.
func (e evaluation) decide(expr hcl.Expression, mayWait bool) (bool, error) {
	e.facts.problem = nil
	holds, known, err := truth(expr, e.scope)
	switch {
	case known:
		return holds, nil
	case e.facts.problem != nil:
		return false, e.facts.problem
	case err != nil:
		return false, problem.From(err)
	case e.planned && mayWait:
		return false, errDeferred
	}
	return false, problem.Undecided(errorAt(expr.Range(), "this rests on a value that is not known until apply, is sensitive, or is out of sight").Error())
}

// judge returns the finding on one resource, or nil, and reports whether the rule applied to it in full.
func (e evaluation) judge(self cty.Value) (f *check.LegacyFinding, judged bool, problems error) {
	e.bind(e.scope, self)
	if e.When != nil {
		applies, err := e.decide(e.When.Expr, len(e.Preconditions) == 0)
		if errors.Is(err, errDeferred) || err == nil && !applies {
			return nil, false, nil
		} else if err != nil {
			return nil, false, err
		}
	}
	var failed []string
	judged = true
	for i, conditions := range [...][]config.Condition{e.Postconditions, e.Preconditions, e.Validations} {
		for _, c := range conditions {
			switch holds, err := e.decide(c.Condition.Expr, i == 0); {
			case errors.Is(err, errDeferred):
				judged = false
			case err != nil:
				problems = errors.Join(problems, err)
			case !holds:
				failed = append(failed, text(c.Message, e.scope, "A condition of rule "+e.Name+" is false."))
			}
		}
	}
	if failed == nil {
		return nil, judged, problems
	}
	f = &check.LegacyFinding{Finding: finding.Finding{
		Severity: e.severity, Confidence: finding.Confirmed, Summary: strings.Join(failed, " "), Fix: finding.Fix{Summary: text(e.Fix, e.scope, defaultFix)},
	}}
	return f, true, problems
}

func (r *rule) judgeLive(p *check.Pass, region inventory.Reader) {
	found := subjectsIn(region, r.Resource, r.needs)
	p.Listed(errors.Join(found.gaps.LegacyGaps...))
	if len(found.all) == 0 {
		return
	}
	e := r.start(p, false)
	e.facts.region = region
	// Most resources are alike in what one rule reads, and evaluating HCL costs far more than noticing that.
	type verdict struct {
		finding *check.LegacyFinding
		judged  bool
		err     error
	}
	verdicts := map[string]verdict{}
	var key []byte
	for _, s := range found.all {
		key = key[:0]
		for _, read := range r.reads {
			key = fingerprint(key, s.values, read)
		}
		v, seen := verdicts[string(key)]
		if !seen {
			v.finding, v.judged, v.err = e.judge(valueOf(s.values, r.self))
			verdicts[string(key)] = v
		}
		if v.finding != nil {
			v.finding.Resource = s.arn
			p.Report(*v.finding)
		}
		if v.judged || v.err != nil {
			p.Done(s.arn, v.err)
		}
	}
}

func (e evaluation) judgeInSource(p *check.Pass, resource *declared.Resource, self cty.Value) {
	e.facts.region = p.Home(resource)
	f, judged, err := e.judge(self)
	if f != nil {
		p.ReportOn(resource, *f)
	}
	if judged || err != nil {
		p.DoneWith(resource, err)
	}
}

func (r *rule) judgePlan(p *check.Pass, source *declared.Source) {
	e := r.start(p, true)
	for resource, after := range p.LegacyPlanned(source, r.Resource) {
		if !p.Gone(resource, func(region inventory.Reader) error {
			return subjectsIn(region, r.Resource, needs{}).find(resource.State.Text("id"))
		}) {
			e.judgeInSource(p, resource, valueOf(after.Values.Legacy(), r.self))
		}
	}
}

func (r *rule) judgeInput(p *check.Pass, source *declared.Source) {
	input, isDeclared := source.Inputs[r.Variable]
	if p.Inapplicable = !isDeclared; p.Inapplicable {
		return
	}
	p.Listed(nil)
	r.start(p, false).judgeInSource(p, &declared.Resource{Address: "var." + r.Variable}, input)
}
