// Package certificate checks ACM certificates, and what Terraform would do to them.
package certificate

import (
	"slices"
	"strconv"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// SANOrder finds certificates that AWS providers before 3.0 replace because ACM returns their names in another order.
var SANOrder = &check.Check{ID: "cert-san-order", Region: noteOrderWithoutTerraform, Source: judgeOrder}

func noteOrderWithoutTerraform(p *check.Pass, r inventory.Reader) {
	if p.HasTerraform {
		return
	}
	certificates, err := inventory.Certificates.Get(r)
	p.Gap("", err)
	for _, c := range certificates {
		p.Done(c.ARN, nil)
		if extra := len(inventory.ExtraNames(c.Domain, c.Names)); extra >= 2 && !c.Imported() {
			p.Report(check.Finding{Finding: finding.Finding{
				Severity: finding.Info, Confidence: finding.Possible, Resource: c.ARN,
				Summary: "Certificate " + c.Domain + " has " + strconv.Itoa(extra) + " extra names, whose order matters only to Terraform's AWS provider before 3.0.",
				Fix:     finding.Fix{Summary: "If Terraform manages it, give driftwatch the state, plan or folder: --terraform SOURCE, or a terraform block in the configuration."},
			}})
		}
	}
}

func judgeOrder(p *check.Pass, source *inventory.Source) {
	// A set is written sorted, so an unsorted one is a list: the provider is older than 3.0.
	old := slices.ContainsFunc(source.Resources, func(r inventory.Resource) bool {
		return !slices.IsSorted(r.Names) || !slices.Contains(r.Keys, "status")
	})
	for _, r := range source.Resources {
		p.Done(r.ARN, nil)
		if slices.Contains(r.Keys, "tags_all") || len(inventory.ExtraNames(r.Domain, r.Names)) < 2 {
			continue
		}
		severity := finding.Info
		if old {
			severity = finding.Medium
		}
		p.Report(check.Finding{Finding: finding.Finding{
			Severity: severity, Confidence: finding.Possible, Resource: r.ARN, Address: r.Address,
			Summary: "An AWS provider before 3.0 replaces certificate " + r.Domain + " whenever ACM returns its names in another order.",
			Fix:     finding.Fix{Summary: "Upgrade the AWS provider to 3.0 or later. Sorting the names does not help."},
		}})
	}
}
