// Package suppress takes out of a run's results the findings and gaps that the configuration makes an exception for.
package suppress

import (
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/globs"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

type matcher struct {
	config.Exception
	check, resource, region, source globs.Set
	used                            bool
}

func expired(e config.Exception, now time.Time) bool { return !now.Before(e.Until.AddDate(0, 0, 1)) }

func inForce(exceptions []config.Exception, now time.Time) []*matcher {
	var matchers []*matcher
	for _, e := range exceptions {
		if !expired(e, now) {
			matchers = append(matchers, &matcher{Exception: e, check: globs.New(e.Check), resource: globs.New(e.Resource), region: globs.New(e.Region), source: globs.New(e.Source)})
		}
	}
	return matchers
}

func (m *matcher) at(account, region, source string, resources ...string) bool {
	return (m.Account == "" || m.Account == account) && m.region.Match(region) && m.source.Match(source) && m.resource.Match(resources...)
}

// Expired returns a notice for each exception that has ended.
func Expired(cfg *config.Config, now time.Time) []string {
	var notices []string
	for _, e := range slices.Concat(cfg.Suppressions, cfg.AcceptedGaps) {
		if expired(e, now) {
			notices = append(notices, e.Where+": this block expired on "+e.Until.Format(time.DateOnly)+", and no longer applies")
		}
	}
	return notices
}

// Apply changes the results in place, and returns a notice for each exception in force that matched nothing.
func Apply(cfg *config.Config, results []job.Result, now time.Time) (unused []string) {
	suppressions, accepted := inForce(cfg.Suppressions, now), inForce(cfg.AcceptedGaps, now)
	for i := range results {
		result := &results[i]
		result.Findings = slices.DeleteFunc(result.Findings, func(f check.Finding) bool { return suppressed(result, suppressions, f) })
		for j := range result.Gaps {
			accept(result, accepted, &result.Gaps[j])
		}
		result.Gaps = slices.DeleteFunc(result.Gaps, func(g finding.Gap) bool { return g.ID == "" })
	}
	for _, m := range slices.Concat(suppressions, accepted) {
		if !m.used {
			unused = append(unused, m.Where+": this block is unused: it matched nothing in this scan")
		}
	}
	return unused
}

func suppressed(result *job.Result, matchers []*matcher, f check.Finding) (matched bool) {
	for _, m := range matchers {
		if m.check.Match(f.Check) && m.at(f.Account, f.Region, f.Source, f.Resource, f.Address) {
			if !matched {
				result.Suppressed = append(result.Suppressed, finding.Suppressed{Finding: f.Safe().Finding, Reason: m.Reason, Until: m.Until.Format(time.DateOnly)})
			}
			m.used, matched = true, true
		}
	}
	return matched
}

// accept takes from a gap the checks that it is accepted for, and empties a gap that has none left.
func accept(result *job.Result, matchers []*matcher, g *finding.Gap) {
	for _, m := range matchers {
		if m.Kind != "" && m.Kind != g.Reason || !m.at(g.Account, g.Region, g.Source, g.Resource) || m.Check != "" && !m.check.Match(g.Checks...) {
			continue
		}
		m.used = true
		if left := slices.DeleteFunc(slices.Clone(g.Checks), func(id string) bool { return m.check.Match(id) }); len(left) > 0 {
			g.Checks = left
			continue
		}
		result.Accepted = append(result.Accepted, job.AcceptedGap{Gap: *g, Reason: m.Reason, Until: m.Until.Format(time.DateOnly)})
		*g = finding.Gap{}
		return
	}
}
