package ledger

import (
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// ending says why a sighting that a job's result no longer has is over. It is empty unless the result proves that it is:
// not to have looked is no proof.
func (l *Ledger) ending(result *job.Result, s sighting) finding.Resolution {
	if slices.ContainsFunc(result.Suppressed, func(f finding.Suppressed) bool { return s.Finding != nil && f.ID == s.Finding.ID }) ||
		slices.ContainsFunc(result.Accepted, func(a job.AcceptedGap) bool { return s.Gap != nil && a.Gap.ID == s.Gap.ID }) {
		return finding.ResolvedSuppressed
	}
	if s.Gap != nil {
		return l.gapEnding(result, s.Gap)
	}
	f := s.Finding
	seen := coverageOf(result, f.Region, f.Check)
	outside := slices.ContainsFunc(result.Skipped, func(k finding.Skipped) bool { return k.Account != "" && k.Account == f.Account && k.Region == f.Region })
	switch {
	case slices.Contains(seen.Judged, f.Subject):
		return finding.ResolvedFixed
	case !l.inScope(result, f.Check, f.Account, f.Region) && (!seen.Complete || outside):
		return finding.ResolvedOutOfScope
	case !seen.Complete || outside:
		return ""
	case strings.HasPrefix(f.Subject, "arn:") && result.Job.Source == "":
		return finding.ResolvedDeleted
	}
	return finding.ResolvedFixed // it has left the source, as a migrated type does
}

func (l *Ledger) gapEnding(result *job.Result, g *finding.Gap) finding.Resolution {
	wanted := slices.DeleteFunc(slices.Clone(g.Checks), func(id string) bool { return !l.inScope(result, id, g.Account, g.Region) })
	if len(wanted) == 0 && len(g.Checks) > 0 {
		return finding.ResolvedOutOfScope
	}
	var closed bool
	switch {
	case result.Job.Account == "" && result.Job.Source == "": // the listing
		closed = !slices.ContainsFunc(result.Gaps, func(now finding.Gap) bool { return now.Source == g.Source })
	case result.Job.Account != "" && g.Region == "":
		closed = !result.Partial && len(result.Coverage) > 0 && !slices.ContainsFunc(result.Gaps, func(now finding.Gap) bool { return now.Region == "" })
	default:
		closed = slices.ContainsFunc(wanted, func(id string) bool {
			seen := coverageOf(result, g.Region, id)
			return seen.Complete || g.Resource == "" && len(seen.Judged) > 0 || slices.Contains(seen.Judged, g.Resource)
		})
	}
	if closed {
		return finding.ResolvedFixed
	}
	return ""
}

func (l *Ledger) inScope(result *job.Result, check, account, region string) bool {
	return l.Scope == nil || result.Partial || l.Scope(check, account, region)
}

func coverageOf(result *job.Result, region, check string) job.Coverage {
	if result.Job.Source != "" {
		region = ""
	}
	if i := slices.IndexFunc(result.Coverage, func(c job.Coverage) bool { return c.Region == region && c.Check == check }); i >= 0 {
		return result.Coverage[i]
	}
	return job.Coverage{}
}
