// Package ledger remembers what is open and what has been told, so that each change is told once.
//
// Delivery is at least once. Each step is safe to repeat, and what is about to be told is noted first, so that after a
// crash the next run tells how things stand.
package ledger

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/store"
)

// maxAttempts is how often recording starts over because another job changed the same alerts.
const maxAttempts = 5

// Publish sends one digest.
type Publish func(context.Context, notify.Digest) error

// Ledger records results in a store, and publishes what has changed.
type Ledger struct {
	Store store.Store
	// Publish may be nil. What there is to tell then waits for a run that can.
	Publish     Publish
	RemindAfter time.Duration
	// Scope, if set, reports whether the standing configuration still asks for a check at a place. What it does not is resolved.
	Scope func(check, account, region string) bool
	// WritesAtOnce is worth raising for a store across the network.
	WritesAtOnce int
}

// jobRecord is what is remembered of a job.
type jobRecord struct {
	Job        job.Job   `json:"job"`
	ObservedAt time.Time `json:"observed_at"`
	// Alerts holds every alert that the job may have a part in. An id is added before its alert is written.
	Alerts []string `json:"alerts,omitempty"`
	// Owned has a hash of the address of each resource that its state manages, by the key of the owner's record.
	Owned map[string]string `json:"owned,omitempty"`
	// MissedAt is the time of the scheduled listing that first lacked the job.
	MissedAt time.Time `json:"missed_at,omitzero"`
}

// Record takes in results, publishes what has changed, and sets FirstSeen on their findings. run.FinishedAt is the time.
func (l *Ledger) Record(ctx context.Context, run finding.Run, results []job.Result) error {
	return l.apply(ctx, run, results, false)
}

func (l *Ledger) apply(ctx context.Context, run finding.Run, results []job.Result, retire bool) (err error) {
	crossed := map[string]alert{}
	for range maxAttempts {
		u := update{Ledger: l, run: run, retire: retire, crossed: crossed}
		if err = u.attempt(ctx, results); !errors.Is(err, store.ErrConflict) {
			break
		}
	}
	return errors.Join(err, l.Store.Sync(ctx))
}

// update is one attempt to record some results.
type update struct {
	*Ledger
	run    finding.Run
	retire bool
	// crossed holds the alerts that an earlier attempt told while another job changed them: the two messages may have crossed.
	crossed map[string]alert

	jobs   map[string]*record[jobRecord]
	alerts map[string]*record[alert]
}

func (u *update) attempt(ctx context.Context, results []job.Result) (err error) {
	keys := make([]string, len(results))
	for i, result := range results {
		keys[i] = result.Job.Key()
	}
	if u.jobs, err = load[jobRecord](ctx, u.Store, jobKind, keys); err != nil {
		return err
	}
	var fresh []*job.Result
	var ids []string
	for i := range results {
		result, j := &results[i], &u.jobs[keys[i]].value
		if result.ObservedAt.Before(j.ObservedAt) { // a later look is on record
			continue
		}
		if err := u.recordOwners(ctx, result, j); err != nil {
			return err
		}
		if j.Job, j.ObservedAt = result.Job, result.ObservedAt; !u.retire {
			j.MissedAt = time.Time{}
		}
		j.Alerts = sorted(slices.Concat(j.Alerts, idsIn(result)))
		fresh, ids = append(fresh, result), append(ids, j.Alerts...)
	}
	// A job that has never had anything to remember needs no record, and most states are such.
	worthKeeping := func(j *jobRecord) bool {
		return len(j.Alerts)+len(j.Owned) > 0 || j.MissedAt.IsZero() && u.jobs[j.Job.Key()].read.Revision != 0
	}
	keys, ids = sorted(keys), sorted(ids)
	if err := save(ctx, u.Ledger, jobKind, u.jobs, keys, worthKeeping); err != nil {
		return err
	}
	if u.alerts, err = load[alert](ctx, u.Store, alertKind, ids); err != nil {
		return err
	}
	for _, result := range fresh {
		u.observe(result)
	}
	if err := u.tell(ctx, ids); err != nil {
		return err
	}
	for _, result := range fresh {
		j := &u.jobs[result.Job.Key()].value
		j.Alerts = slices.DeleteFunc(j.Alerts, func(id string) bool {
			a := &u.alerts[id].value
			_, sees := a.Sightings[result.Job.Key()]
			return !sees && (len(a.Sightings) > 0 || a.over())
		})
	}
	return save(ctx, u.Ledger, jobKind, u.jobs, keys, worthKeeping)
}

func sorted(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// idsIn leaves out notes, of which an estate has thousands and none is ever told.
func idsIn(result *job.Result) []string {
	var ids []string
	for _, f := range result.Findings {
		if f.Severity != finding.Info {
			ids = append(ids, f.ID)
		}
	}
	for _, g := range result.Gaps {
		ids = append(ids, g.ID)
	}
	return ids
}

// observe brings one job's sightings up to date.
func (u *update) observe(result *job.Result) {
	key, now, seen := result.Job.Key(), u.run.FinishedAt, map[string]bool{}
	for i, f := range result.Findings {
		if r := u.alerts[f.ID]; r != nil {
			f.FirstSeen = time.Time{}
			r.value.see(key, sighting{Finding: new(f.Safe())}, now)
			seen[f.ID], result.Findings[i].FirstSeen = true, r.value.FirstSeen
		}
	}
	for _, g := range result.Gaps {
		a := &u.alerts[g.ID].value
		s := sighting{Gap: &g}
		if before, again := a.Sightings[key]; !again || before.FirstRun == u.run.ID {
			s.FirstRun = u.run.ID
		}
		a.see(key, s, now)
		seen[g.ID] = true
	}
	for _, id := range u.jobs[key].value.Alerts {
		a := &u.alerts[id].value
		s, had := a.Sightings[key]
		switch {
		case !had || seen[id]:
		case u.retire:
			a.end(key, finding.ResolvedOutOfScope)
		default:
			if why := u.ending(result, s); why != "" {
				a.end(key, why)
			}
		}
	}
}

// tell decides, notes what is about to be told, publishes, and then notes that it was.
func (u *update) tell(ctx context.Context, ids []string) error {
	endedBy := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(u.jobs)) {
		for _, id := range u.jobs[key].value.Alerts {
			endedBy[id] = key
		}
	}
	var changes []notify.Change
	for _, id := range ids {
		a := &u.alerts[id].value
		if earlier, ok := u.crossed[id]; ok {
			a.doubt(earlier)
		}
		if _, s := a.strongest(); s.Finding != nil && !published(s.Finding) && !a.ToldAt.IsZero() {
			a.Eased = true
		}
		if kind := a.decide(u.run.FinishedAt, u.RemindAfter); kind != "" && u.Publish != nil {
			changes = append(changes, a.begin(kind, endedBy[id]))
		}
	}
	if err := errors.Join(u.markOwners(ctx, changes), u.saveAlerts(ctx, ids)); err != nil {
		return err
	}
	clear(u.crossed)
	if err := u.Store.Sync(ctx); err != nil {
		return err
	}
	for _, digest := range notify.Digests(changes) {
		if err := u.Publish(ctx, digest); err != nil {
			return err
		}
		told := make([]string, len(digest.Changes))
		for i, change := range digest.Changes {
			told[i] = change.ID()
			u.crossed[told[i]] = u.alerts[told[i]].value
			u.alerts[told[i]].value.finish(u.run.FinishedAt)
		}
		if err := u.saveAlerts(ctx, told); err != nil {
			return err
		}
		clear(u.crossed)
	}
	return nil
}

func (u *update) saveAlerts(ctx context.Context, ids []string) error {
	return save(ctx, u.Ledger, alertKind, u.alerts, ids, func(a *alert) bool { return !a.over() })
}
