package certificate

import (
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// Replacement finds certificates that Terraform would replace for a cause other than order, which it is often taken for.
var Replacement = &check.Check{ID: "cert-replacement", Source: func(p *check.Pass, source *declared.Source) {
	if p.Inapplicable = source.Kind == declared.State; p.Inapplicable {
		return
	}
	eachPrediction(p, source, func(cause string) bool { return cause != causeOrder }, func(r *declared.Resource, result *prediction, lost casualties) {
		f := finding.Finding{Cause: result.cause, Severity: finding.High, Confidence: result.confidence, Evidence: result.evidence}
		if lost.unprotected {
			f.Severity = finding.Critical
		}
		if result.cause != causeOther {
			f.Evidence = result.contrast()
		}
		var why string
		why, f.Fix = explain(result)
		if result.cause == causeDomainInSANs {
			f.Evidence = append(f.Evidence, result.provider.evidence)
		}
		f.Summary = "Terraform " + wouldReplace(result) + " certificate " + result.has.domain + why
		f.Evidence = append(f.Evidence, lost.evidence...)
		p.ReportOn(r, check.LegacyFinding{Finding: f})
	})
}}

func wouldReplace(result *prediction) string {
	if result.confidence == finding.Confirmed {
		return "plans to replace"
	}
	return "would replace"
}

func explain(result *prediction) (why string, fix finding.Fix) {
	// The names as ACM has them are what every provider reads back, so they make an empty plan.
	current := snippet.HCL("domain_name = %s\nsubject_alternative_names = %s",
		snippet.Quote(result.has.domain), snippet.List(resource.ExtraNames(result.has.domain, result.has.sans)))
	safely := snippet.HCL("lifecycle {\ncreate_before_destroy = true\n}")
	switch result.cause {
	case causeDomainInSANs:
		return " on every apply, because its subject_alternative_names repeat its domain_name.",
			finding.Fix{Summary: "Take " + result.has.domain + " out of subject_alternative_names, or upgrade the AWS provider to 4.12 or later. ACM adds it anyway.", Terraform: current}
	case causeNameCase:
		return " on every apply, because a configured name has capitals and ACM returns lower case.",
			finding.Fix{Summary: "Write the names in lower case, or wrap them in lower().", Terraform: current}
	case causeNamesChanged:
		has := resource.ExtraNames(result.has.domain, result.has.sans)
		return ", because its configured names are not the ones that it has.", finding.Fix{
			Summary:   "If that is meant, see that it has create_before_destroy. If not, go back to " + strings.Join(append([]string{result.has.domain}, has...), ", ") + ".",
			Terraform: safely,
		}
	}
	return ", for a cause other than its names.", finding.Fix{Summary: "If that is meant, see that it has create_before_destroy. If not, undo the change.", Terraform: safely}
}
