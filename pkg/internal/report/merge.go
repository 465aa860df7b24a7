// Package report merges the results of a run's jobs, and writes the report in each format.
package report

import (
	"cmp"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// Merge makes one report of a run's results. A problem that several jobs saw is one finding, with the strongest evidence.
func Merge(run finding.Run, results []job.Result) *finding.Report {
	report := &finding.Report{
		SchemaVersion: finding.SchemaVersion, Run: run, Findings: mergeFindings(results),
		Suppressed: []finding.Suppressed{}, Gaps: []finding.Gap{}, Scanned: []finding.Scanned{}, Skipped: []finding.Skipped{},
	}
	for _, result := range results {
		report.Gaps = append(report.Gaps, result.Gaps...)
		report.Scanned = append(report.Scanned, result.Scanned...)
		report.Skipped = append(report.Skipped, result.Skipped...)
		report.Suppressed = append(report.Suppressed, result.Suppressed...)
		for _, a := range result.Accepted {
			report.Skipped = append(report.Skipped, finding.Skipped{
				Account: a.Gap.Account, Region: a.Gap.Region, Source: a.Gap.Source, Reason: "a gap accepted until " + a.Until + " (" + a.Reason + "): " + a.Gap.Detail,
			})
		}
	}
	slices.SortFunc(report.Suppressed, func(a, b finding.Suppressed) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), check.StrongestFirst(&a.Finding, &b.Finding))
	})
	report.Suppressed = slices.CompactFunc(report.Suppressed, func(a, b finding.Suppressed) bool { return a.ID == b.ID })
	slices.SortFunc(report.Suppressed, func(a, b finding.Suppressed) int { return WorstFirst(&a.Finding, &b.Finding) })
	slices.SortFunc(report.Gaps, func(a, b finding.Gap) int {
		return slices.Compare([]string{a.Source, a.Account, a.Region, a.Resource, a.ID}, []string{b.Source, b.Account, b.Region, b.Resource, b.ID})
	})
	slices.SortFunc(report.Scanned, func(a, b finding.Scanned) int {
		return slices.Compare([]string{a.Source, a.Account, a.Region}, []string{b.Source, b.Account, b.Region})
	})
	slices.SortFunc(report.Skipped, func(a, b finding.Skipped) int {
		return slices.Compare([]string{a.Source, a.Account, a.Region, a.Reason}, []string{b.Source, b.Account, b.Region, b.Reason})
	})
	return report
}

func mergeFindings(results []job.Result) []finding.Finding {
	var sightings []*finding.Finding // pointers, since an organization has too many to sort or copy twice
	for _, result := range results {
		for i := range result.Findings {
			sightings = append(sightings, &result.Findings[i].Finding)
		}
	}
	slices.SortFunc(sightings, func(a, b *finding.Finding) int {
		if a.ID != b.ID {
			return cmp.Compare(a.ID, b.ID)
		}
		return check.StrongestFirst(a, b)
	})
	merged := sightings[:0]
	for _, f := range sightings {
		if last := len(merged) - 1; last < 0 || merged[last].ID != f.ID {
			merged = append(merged, f)
		} else if merged[last].File == "" && f.File != "" { // a plan is surer, but only a folder knows the line
			located := *merged[last]
			located.File, located.Line = f.File, f.Line
			merged[last] = &located
		}
	}
	sightings = merged
	slices.SortFunc(sightings, WorstFirst)
	findings := make([]finding.Finding, len(sightings))
	for i, f := range sightings {
		findings[i] = *f
	}
	return findings
}

// WorstFirst is the order of findings in every report.
func WorstFirst(a, b *finding.Finding) int {
	if a.Severity != b.Severity {
		return b.Severity.Rank() - a.Severity.Rank()
	}
	return slices.Compare([]string{a.Account, a.Region, a.Resource, a.Check, a.ID}, []string{b.Account, b.Region, b.Resource, b.Check, b.ID})
}
