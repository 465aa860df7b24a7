package addon

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// judgePlannedTolerations holds the add-ons of a plan to Kubernetes' rules and to their schemas, before they exist.
func judgePlannedTolerations(p *check.Pass, source *declared.Source) {
	for r, after := range p.LegacyPlanned(source, "aws_eks_addon") {
		name, cluster := after.Text("addon_name"), after.Text("cluster_name")
		// A configuration that is nil is either left out, or not known until apply.
		if after.Configuration == nil || p.Gone(r, func(region inventory.Reader) error {
			_, err := resource.Addons.Get(region, r.State.Text("cluster_name"), name)
			return err
		}) {
			continue
		}
		s := subject{
			Addon:  &resource.Addon{Name: name, Version: after.Text("addon_version"), Configuration: *after.Configuration},
			region: p.Home(r), cluster: &resource.Cluster{Name: cluster}, terrain: func() nodes.Schedulable { return nodes.Schedulable{} },
		}
		f, err := invalidToleration(s)
		if f != nil {
			f.Summary, f.Confidence = "Add-on "+cmp.Or(name, r.Address)+", as planned, "+f.Summary, finding.Likely
			// It is for the configuration to change, and a secret that Terraform marks must not reach a CI log.
			if f.Fix.CLI = ""; f.SafeFix != nil {
				f.Fix, f.SafeFix = finding.Fix{Summary: "Mend its tolerations as the evidence says. The rest of its configuration may hold secrets, so no document is given."}, nil
			}
			p.ReportOn(r, *f)
		}
		p.DoneWith(r, err)
	}
}

// sectionsInstead goes by the table, for when there is no schema: it returns where an add-on that takes no
// tolerations at the top wants them, or "".
func sectionsInstead(name string) string {
	var sections []string
	for _, w := range known[name].workloads {
		if w.section == "" {
			return ""
		}
		sections = append(sections, w.section)
	}
	return strings.Join(slices.Compact(sections), " or ")
}
