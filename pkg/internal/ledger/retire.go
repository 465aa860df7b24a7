package ledger

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// Retire ends the sightings of each job that two complete scheduled listings in a row have lacked.
// A listing that failed in any part retires nothing.
func (l *Ledger) Retire(ctx context.Context, run finding.Run, listing job.Listing) error {
	jobs, err := list[jobRecord](ctx, l.Store, jobKind)
	if err != nil {
		return err
	}
	listed := map[string]bool{job.Job{}.Key(): true}
	for _, j := range listing.Jobs {
		listed[j.Key()] = true
	}
	keys := slices.Sorted(maps.Keys(jobs))
	var gone []job.Result
	for _, key := range keys {
		switch j := &jobs[key].value; {
		case listed[key]:
			j.MissedAt = time.Time{}
		case len(listing.Unlisted) > 0 || listing.At.Before(j.ObservedAt):
		case j.MissedAt.IsZero():
			j.MissedAt = listing.At
		case j.MissedAt.Before(listing.At): // a repeated or late listing does not count
			gone = append(gone, job.Result{Job: j.Job, ObservedAt: listing.At})
		}
	}
	if err := save(ctx, l, jobKind, jobs, keys, func(*jobRecord) bool { return true }); err != nil {
		return err
	}
	return l.apply(ctx, run, gone, true)
}
