package job

import (
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// Result is what one job found, and what it did and did not see.
type Result struct {
	Job      Job               `json:"job"`
	Findings []check.Finding   `json:"findings,omitempty"`
	Gaps     []finding.Gap     `json:"gaps,omitempty"`
	Scanned  []finding.Scanned `json:"scanned,omitempty"`
	Skipped  []finding.Skipped `json:"skipped,omitempty"`

	// Suppressed and Accepted hold the findings and gaps that the configuration has taken out of the lists above.
	Suppressed []finding.Suppressed `json:"suppressed,omitempty"`
	Accepted   []AcceptedGap        `json:"accepted,omitempty"`

	// ObservedAt is when the job began to look.
	ObservedAt time.Time `json:"observed_at"`
	// Partial is set for a rescan of only some of an account's regions.
	Partial bool `json:"partial,omitempty"`
	// Coverage says what each check saw. Only that resolves a finding.
	Coverage []Coverage `json:"-"`
	// Managed gives the address of each resource that a state manages, by ARN. It is nil unless a state was read.
	Managed map[string]string `json:"-"`

	// Changed says of each resource of a plan, by its ARN or else its address, whether the plan changes it. It is nil unless a plan was read.
	Changed map[string]bool `json:"-"`

	gapIndex map[string]int
}

// AcceptedGap is a gap that the configuration accepts until a date. It still resolves nothing.
type AcceptedGap struct {
	Gap    finding.Gap `json:"gap"`
	Reason string      `json:"reason"`
	Until  string      `json:"until"`
}

// Coverage is what one check saw of one region or, where Region is empty, of the source.
type Coverage struct {
	Region, Check string
	// Judged lists the subjects that it judged in full.
	Judged []string
	// Complete is set if it met no gap, so that a subject it does not list is not there.
	Complete bool
}

// AddGap records that a problem kept checks from running at a place. One cause is one gap, however many checks it stops.
func (r *Result) AddGap(place finding.Gap, problem *inventory.Problem, checks ...string) {
	cause := problem.Call
	if cause == "" {
		cause = problem.Detail
	}
	place.ID = check.ID("gap", place.Account, place.Region, place.Source, place.Resource, string(problem.Reason), cause)
	i, known := r.gapIndex[place.ID]
	if !known {
		if r.gapIndex == nil {
			r.gapIndex = map[string]int{}
		}
		place.Reason, place.Detail, place.Checks = problem.Reason, problem.Detail, []string{}
		i, r.gapIndex[place.ID] = len(r.Gaps), len(r.Gaps)
		r.Gaps = append(r.Gaps, place)
	}
	for _, id := range checks {
		if !slices.Contains(r.Gaps[i].Checks, id) {
			r.Gaps[i].Checks = append(r.Gaps[i].Checks, id)
		}
	}
}
