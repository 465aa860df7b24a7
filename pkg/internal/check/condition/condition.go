package condition

import (
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// FailedCondition finds the conditions that Terraform itself recorded as failed. A failed postcondition leaves its resource in place.
var FailedCondition = &check.Check{ID: "terraform-failed-condition", Source: func(p *check.Pass, source *declared.Source) {
	p.Gap("", source.MissingState())
	for _, failed := range source.Conditions {
		r := &declared.Resource{Address: failed.Address}
		if i := slices.IndexFunc(source.Resources, func(r *declared.Resource) bool { return r.Address == failed.Address }); i >= 0 {
			r = source.Resources[i]
		}
		f := finding.Finding{
			Severity: finding.Medium, Confidence: finding.Confirmed, Summary: "A condition on " + r.Address + " failed.", Evidence: slices.Clone(failed.Messages),
			Fix: finding.Fix{Summary: "Mend the resource or the condition, and apply again. Terraform does not undo a change whose postcondition fails."},
		}
		if len(failed.Messages) > 0 {
			f.Summary = "A condition on " + r.Address + " failed: " + failed.Messages[0]
		}
		p.ReportOn(r, check.LegacyFinding{Finding: f})
		p.DoneWith(r, nil)
	}
}}
