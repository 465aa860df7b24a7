package ledger

import (
	"context"

	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
)

// Open returns every open finding, with when it was first seen, and every open gap.
func (l *Ledger) Open(ctx context.Context) (job.Result, error) {
	alerts, err := list[alert](ctx, l.Store, alertKind)
	if err != nil {
		return job.Result{}, err
	}
	var open job.Result
	for _, r := range alerts {
		if _, s := r.value.strongest(); s.Gap != nil {
			open.Gaps = append(open.Gaps, *s.Gap)
		} else if s.Finding != nil {
			s.Finding.FirstSeen = r.value.FirstSeen
			open.Findings = append(open.Findings, *s.Finding)
		}
	}
	changes := make([]notify.Change, len(open.Findings))
	for i := range changes {
		changes[i].Finding = &open.Findings[i].Finding
	}
	return open, l.markOwners(ctx, changes)
}
