package check

import (
	"errors"
	"iter"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
)

// This file serves the checks that do not state their outcomes yet.

// Legacy is the state of such a check's pass.
type Legacy struct {
	Inapplicable bool
	LegacyGaps   []error
	reported     map[Subject]*Finding
	fixes        map[*Finding]LegacyFinding
}

// LegacyFinding is such a check's finding.
type LegacyFinding struct {
	finding.Finding
	Key     string
	SafeFix *finding.Fix
}

func (p *Pass) finishLegacy() {
	if p.check.Doc != "" && p.reported == nil && p.LegacyGaps == nil && !p.Inapplicable {
		return
	}
	for s, f := range p.reported {
		p.Conclude(s, f, ErrSuperseded)
	}
	if p.Inapplicable {
		p.Listed(ErrNotApplicable)
	}
	p.Listed(errors.Join(p.LegacyGaps...))
}

func (p *Pass) legacyFix(f *Finding, into *result.Finding) {
	if old, ok := p.fixes[f]; ok {
		into.Fix = old.Fix
		if old.SafeFix != nil {
			into.Fix, into.Withheld = *old.SafeFix, &result.WithheldFix{Fix: old.Fix}
		}
	}
}

func (p *Pass) legacyReport(s Subject, old LegacyFinding) {
	if p.reported == nil {
		p.reported, p.fixes = map[Subject]*Finding{}, map[*Finding]LegacyFinding{}
	}
	f := &Finding{Cause: old.Cause, Severity: old.Severity, Confidence: old.Confidence, Summary: old.Summary, Evidence: old.Evidence}
	p.reported[s], p.fixes[f] = f, old
}

func (p *Pass) legacyDone(s Subject, err error) {
	p.Conclude(s, p.reported[s], err)
	delete(p.reported, s)
}

func (p *Pass) Report(f LegacyFinding) { p.legacyReport(Subject{ARN: f.Resource, Part: f.Key}, f) }

func (p *Pass) ReportOn(r *declared.Resource, f LegacyFinding) {
	p.legacyReport(Subject{Declared: r}, f)
}

func (p *Pass) Done(arn string, err error) { p.legacyDone(Subject{ARN: arn}, err) }

func (p *Pass) DoneWith(r *declared.Resource, err error) { p.legacyDone(Subject{Declared: r}, err) }

func (p *Pass) Gap(on string, err error) {
	if err != nil {
		p.LegacyGaps = append(p.LegacyGaps, problem.On(on, err))
	}
}

func (p *Pass) Found(on string, err error) bool {
	p.Gap(on, problem.UnlessNotFound(err))
	return err == nil
}

func (p *Pass) Skip(reason string) { p.Gap("", problem.Skip(reason)) }

func (p *Pass) GapUnevaluated(prefix string) { p.Gap("", p.inv.Source.Unlisted(prefix)) }

func (p *Pass) Clusters(r inventory.Reader) []*resource.Cluster {
	clusters, err := resource.ListClusters(r)
	p.Gap("", err)
	return clusters
}

func (p *Pass) LegacyLive(r *declared.Resource) (inventory.Reader, bool) {
	region, err := p.Live(r)
	p.Gap("", problem.Unless(ErrNotApplicable, err))
	return region, err == nil
}

func (p *Pass) Gone(r *declared.Resource, lookUp func(inventory.Reader) error) bool {
	err := p.StillExists(r, lookUp)
	p.Gap(r.ARN(), problem.Unless(ErrGone, err))
	return errors.Is(err, ErrGone)
}

func (p *Pass) LegacyPlanned(_ *declared.Source, resourceType string) iter.Seq2[*declared.Resource, *declared.Attributes] {
	return func(yield func(*declared.Resource, *declared.Attributes) bool) {
		for _, r := range p.Planned(resourceType) {
			if !yield(r, r.Change.After) {
				return
			}
		}
	}
}
