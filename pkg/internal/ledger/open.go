package ledger

import (
	"context"

	"github.com/driftwatch/driftwatch/pkg/internal/result"
)

// Open returns every open finding, with when it was first seen, and every open gap.
func (l *Ledger) Open(ctx context.Context) (result.Result, error) {
	alerts, err := list[alert](ctx, l.Store, alertKind)
	if err != nil {
		return result.Result{}, err
	}
	var open result.Result
	var resources []string
	for _, kept := range alerts {
		if !kept.value.isOpen() {
			continue
		}
		_, s := kept.value.strongest()
		switch {
		case s.Gap != nil:
			open.Gaps = append(open.Gaps, *s.Gap)
		case s.Finding != nil && !s.Superseded:
			s.Finding.FirstSeen = kept.value.FirstSeen
			open.Findings = append(open.Findings, *s.Finding)
			resources = append(resources, s.Finding.Resource)
		}
	}
	// A sighting lacks its manager if its job ran before the job of the state did.
	managers, err := l.Managers(ctx, resources)
	for i := range open.Findings {
		open.Findings[i].NameManager(result.FirstManager(managers[open.Findings[i].Resource]))
	}
	return open, err
}
