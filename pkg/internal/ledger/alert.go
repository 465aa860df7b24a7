package ledger

import (
	"maps"
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
)

// sighting is one job's latest view of a finding or of a gap.
type sighting struct {
	Finding *check.Finding `json:"finding,omitempty"`
	Gap     *finding.Gap   `json:"gap,omitempty"`
	// FirstRun is the run that first saw a gap. It is cleared when another does, and the gap has then lasted.
	FirstRun string `json:"first_run,omitempty"`
}

// alert is the one record of a finding or a gap, and of what has been told of it.
type alert struct {
	FirstSeen time.Time `json:"first_seen"`
	// Sightings is by job. When the last one ends it becomes Ended, until that has been told.
	Sightings  map[string]sighting `json:"sightings,omitempty"`
	Ended      *sighting           `json:"ended,omitempty"`
	Resolution finding.Resolution  `json:"resolution,omitempty"`

	ToldAt time.Time `json:"told_at,omitzero"`
	// Severity is the one last told, or being told.
	Severity finding.Severity `json:"severity,omitempty"`
	// Eased is set when it has since fallen below what is published, so that its return is news.
	Eased bool `json:"eased,omitempty"`
	// Telling is written before publishing and cleared after. If it is found set, nobody knows whether that was heard.
	Telling notify.Kind `json:"telling,omitempty"`
}

// strongest returns the best evidence there is, and the job that has it.
func (a *alert) strongest() (job string, s sighting) {
	for _, key := range slices.Sorted(maps.Keys(a.Sightings)) {
		next := a.Sightings[key]
		if job == "" || next.Finding != nil && s.Finding != nil && check.StrongestFirst(&next.Finding.Finding, &s.Finding.Finding) < 0 {
			job, s = key, next
		}
	}
	return job, s
}

func published(f *check.Finding) bool { return f.Severity.Rank() >= notify.Floor.Rank() }

// decide says what there is to tell, or "". It is a pure function of the record and the time.
func (a *alert) decide(now time.Time, remindAfter time.Duration) notify.Kind {
	told := !a.ToldAt.IsZero()
	_, s := a.strongest()
	switch {
	case len(a.Sightings) == 0 && (a.Ended == nil || !told && a.Telling == ""):
		return ""
	case len(a.Sightings) == 0 && a.Ended.Gap != nil:
		return notify.GapClosed
	case len(a.Sightings) == 0:
		return notify.Resolved
	case s.Gap != nil && (a.Telling != "" || !told && s.FirstRun == ""):
		return notify.GapOpened
	case s.Gap != nil || !published(s.Finding):
		return ""
	case !told || a.Telling == notify.Opened || a.Telling == notify.Resolved:
		return notify.Opened
	case a.Eased || a.Telling == notify.Worsened || s.Finding.Severity.Rank() > a.Severity.Rank():
		return notify.Worsened
	case a.Telling == notify.Reminded || remindAfter > 0 && now.Sub(a.ToldAt) >= remindAfter:
		return notify.Reminded
	}
	return ""
}

// begin notes that kind is about to be told, and returns the change to publish.
func (a *alert) begin(kind notify.Kind, endedBy string) notify.Change {
	job, s := a.strongest()
	if job == "" {
		job, s = endedBy, *a.Ended
	} else if s.Finding != nil {
		a.Severity = s.Finding.Severity
	}
	a.Telling = kind
	change := notify.Change{Kind: kind, Job: job, Gap: s.Gap}
	if s.Finding != nil {
		change.Finding = new(s.Finding.Finding)
		change.Finding.Severity, change.Finding.FirstSeen, change.Resolution = a.Severity, a.FirstSeen, a.Resolution
	}
	return change
}

// finish notes that what was begun has been told.
func (a *alert) finish(now time.Time) {
	a.ToldAt, a.Telling, a.Eased = now, "", false
	if len(a.Sightings) == 0 {
		a.ToldAt = time.Time{}
	}
}

// over reports whether there is nothing left to remember.
func (a *alert) over() bool { return len(a.Sightings) == 0 && a.ToldAt.IsZero() && a.Telling == "" }

func (a *alert) see(job string, s sighting, now time.Time) {
	if a.Sightings == nil {
		a.Sightings = map[string]sighting{}
	}
	if a.FirstSeen.IsZero() {
		a.FirstSeen = now.UTC().Truncate(time.Second)
	}
	a.Sightings[job], a.Ended, a.Resolution = s, nil, ""
}

func (a *alert) end(job string, why finding.Resolution) {
	last := a.Sightings[job]
	if delete(a.Sightings, job); len(a.Sightings) == 0 {
		a.Ended, a.Resolution = &last, why
	}
}

// doubt notes that earlier was told while this record changed. If the two disagree on whether it is open, the older
// message may have been heard last, so the truth is told again.
func (a *alert) doubt(earlier alert) {
	if (len(earlier.Sightings) == 0) == (len(a.Sightings) == 0) {
		return
	}
	a.Telling = earlier.Telling
	if len(a.Sightings) == 0 && a.Ended == nil { // the other job has resolved and forgotten it
		_, last := earlier.strongest()
		a.FirstSeen, a.Severity, a.Ended, a.Resolution = earlier.FirstSeen, earlier.Severity, &last, finding.ResolvedFixed
	}
}
