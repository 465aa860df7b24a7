// Package certificate checks ACM certificates, and what Terraform would do to them.
package certificate

import (
	"strconv"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// SANOrder finds certificates that AWS providers before 3.0 replace because ACM returns their names in another order.
var SANOrder = &check.Check{ID: "cert-san-order", Region: noteOrderWithoutTerraform, Source: judgeOrder}

func noteOrderWithoutTerraform(p *check.Pass, r inventory.Reader) {
	if p.Inapplicable = p.HasTerraform; p.Inapplicable {
		return
	}
	certificates, err := resource.Certificates.Get(r)
	p.Gap("", err)
	for _, c := range certificates {
		p.Done(c.ARN, nil)
		if extra := len(resource.ExtraNames(c.Domain, c.Names)); extra >= 2 && !c.Imported() {
			p.Report(check.LegacyFinding{Finding: finding.Finding{
				Severity: finding.Info, Confidence: finding.Possible, Resource: c.ARN,
				Summary: "Certificate " + c.Domain + " has " + strconv.Itoa(extra) + " extra names, whose order matters only to Terraform's AWS provider before 3.0.",
				Fix:     finding.Fix{Summary: "If Terraform manages it, give driftwatch the state, plan or folder: --terraform SOURCE, or a terraform block in the configuration."},
			}})
		}
	}
}

func judgeOrder(p *check.Pass, source *declared.Source) {
	eachPrediction(p, source, func(cause string) bool { return cause == causeOrder }, func(r *declared.Resource, result *prediction, lost casualties) {
		f := finding.Finding{
			Severity: finding.High, Confidence: result.confidence,
			Summary:  "Terraform " + wouldReplace(result) + " certificate " + result.has.domain + " only because ACM returns its names in another order.",
			Evidence: append(append(result.contrast(), result.provider.evidence), lost.evidence...),
			Fix: finding.Fix{
				Summary:   "Upgrade the AWS provider to 3.0 or later, where order does not matter. Sorting does not help. Until then, ignore the names, which also hides deliberate edits.",
				Terraform: snippet.HCL("lifecycle {\ncreate_before_destroy = true\nignore_changes = [subject_alternative_names]\n}"),
			},
		}
		if result.confidence == finding.Possible {
			f.Severity, f.Summary = finding.Medium, "Terraform replaces certificate "+result.has.domain+" whenever ACM returns its names in another order, since the AWS provider is older than 3.0."
		}
		if result.provider.era == eitherEra {
			f.Severity, f.Summary = finding.Info, "The order of the names of certificate "+result.has.domain+" matters if the AWS provider is older than 3.0."
			f.Fix = finding.Fix{Summary: "Give driftwatch the root module's folder, with its lock file, or a plan."}
		}
		p.ReportOn(r, check.LegacyFinding{Finding: f})
	})
}
