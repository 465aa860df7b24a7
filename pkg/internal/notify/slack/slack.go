// Package slack turns SNS digests into Slack posts, routes them, caps them and sends them.
//
// A batch of messages is taken apart into alerts, and each alert goes to every route that matches it. A route's alerts are
// merged by id, counted against its hourly cap, and composed into as few posts as fit. What the cap holds back is only
// counted, in the store, and is told as one summary when the hour has turned. An urgent alert is never held back.
//
// All that it knows of a finding is in the message, so it links no scanning code.
package slack

import (
	"cmp"
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/globs"
)

// Record is a message, and the id by which its queue knows it.
type Record struct {
	ID      string
	Message finding.Message
}

// kind is what happened, in the order that a post tells it.
type kind int

const (
	opened kind = iota
	worsened
	reminder
	resolved
	gapOpened
	gapClosed
)

func (k kind) String() string {
	return [...]string{"opened", "worsened", "reminder", "resolved", "not scanned", "scanned again"}[k]
}

// alert is one change. Of a gap, Finding holds only what routing needs.
type alert struct {
	finding.Finding
	kind       kind
	resolution finding.Resolution
	gap        finding.Gap
	checks     []string
	units      []string
	observed   time.Time
	records    []string
}

func alertsOf(records []Record) []alert {
	var alerts []alert
	for _, r := range records {
		m := r.Message
		add := func(a alert) {
			if a.kind < gapOpened {
				a.checks = []string{a.Check}
			}
			a.AccountName = cmp.Or(a.AccountName, m.AccountName)
			a.units, a.observed, a.records = m.OrganizationalUnits, m.Run.FinishedAt, []string{r.ID}
			alerts = append(alerts, a)
		}
		for k, findings := range [][]finding.Finding{opened: m.Opened, worsened: m.Worsened, reminder: m.Reminded} {
			for _, f := range findings {
				add(alert{Finding: f, kind: kind(k)})
			}
		}
		for _, f := range m.Resolved {
			add(alert{Finding: f.Finding, kind: resolved, resolution: f.Resolution})
		}
		for k, gaps := range [][]finding.Gap{gapOpened: m.Gaps, gapClosed: m.GapsClosed} {
			for _, g := range gaps {
				add(alert{Finding: finding.Finding{ID: g.ID, Account: g.Account, Severity: finding.Medium}, kind: kind(k), gap: g, checks: g.Checks})
			}
		}
	}
	return alerts
}

// merged keeps the latest news of each id, worst first. What has ended comes after all that has not.
func merged(alerts []alert) []alert {
	var kept []alert
	index := map[string]int{}
	for _, a := range alerts {
		i, seen := index[a.ID]
		if !seen || a.ID == "" {
			index[a.ID], kept = len(kept), append(kept, a)
			continue
		}
		records := slices.Concat(kept[i].records, a.records)
		if a.observed.After(kept[i].observed) {
			kept[i] = a
		}
		kept[i].records = records
	}
	slices.SortStableFunc(kept, func(a, b alert) int {
		return cmp.Or(cmp.Compare(max(a.kind, reminder), max(b.kind, reminder)), b.Severity.Rank()-a.Severity.Rank(),
			cmp.Compare(a.kind, b.kind), cmp.Compare(a.Account, b.Account), cmp.Compare(a.Check, b.Check), cmp.Compare(a.ID, b.ID))
	})
	return kept
}

// urgent reports whether the alert is the news that something is down.
func (a alert) urgent() bool { return a.Urgent && a.kind <= worsened }

func splitUrgent(alerts []alert) (urgent, rest []alert) {
	for _, a := range alerts {
		if a.urgent() {
			urgent = append(urgent, a)
		} else {
			rest = append(rest, a)
		}
	}
	return urgent, rest
}

func recordsOf(alerts []alert) []string {
	var records []string
	for _, a := range alerts {
		records = append(records, a.records...)
	}
	return records
}

// routed gives each alert to every route that matches, or else to the default route.
func routed(alerts []alert, routes []config.Route) map[string][]alert {
	byRoute, matched := map[string][]alert{}, make([]bool, len(alerts))
	for _, r := range routes {
		checks := globs.New(r.Checks...)
		for i, a := range alerts {
			if (len(r.Accounts) == 0 || slices.Contains(r.Accounts, a.Account)) &&
				(len(r.Units) == 0 || slices.ContainsFunc(r.Units, func(unit string) bool { return slices.Contains(a.units, unit) })) &&
				checks.Match(a.checks...) && a.Severity.Rank() >= r.MinSeverity.Rank() {
				byRoute[r.Name], matched[i] = append(byRoute[r.Name], a), true
			}
		}
	}
	for i, a := range alerts {
		if !matched[i] {
			byRoute[config.DefaultRoute] = append(byRoute[config.DefaultRoute], a)
		}
	}
	return byRoute
}
