package addon

import (
	"cmp"
	"errors"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/fix"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// judgePlannedTolerations holds the add-ons of a plan to Kubernetes' rules and to their schemas, before they exist.
func judgePlannedTolerations(p *check.Pass, _ *declared.Source) {
	for _, r := range p.Planned("aws_eks_addon") {
		f, err := judgePlannedAddon(p, r)
		p.Conclude(check.Subject{Declared: r}, f, err)
	}
}

func judgePlannedAddon(p *check.Pass, r *declared.Resource) (*check.Finding, error) {
	after := r.Change.After
	if !after.Get("configuration_values").IsKnown() {
		return nil, problem.Skip("the configuration of " + r.Address + " is not known until apply")
	}
	configuration := after.Configuration
	if configuration == nil {
		return nil, nil
	}
	if _, atHand := configuration.Whole(); configuration.Sensitive && !configuration.Unparsable && !atHand {
		return nil, problem.Skip("the configuration of " + r.Address + " is sensitive, so a saved inventory does not have it")
	}
	name := after.Text("addon_name")
	err := p.StillExists(r, func(region inventory.Reader) error {
		_, err := resource.Addons.Get(region, r.State.Text("cluster_name"), r.State.Text("addon_name"))
		return err
	})
	if err != nil {
		return nil, err
	}
	s := subject{
		Addon: &resource.Addon{
			Name:          cmp.Or(name, r.Address),
			Configuration: *configuration,
		},
		region:  p.Home(r),
		cluster: &resource.Cluster{Name: after.Text("cluster_name")},
	}
	if name != "" { // a version means nothing without it
		s.Version = after.Text("addon_version")
	}
	f, err := s.findInvalidTolerations()
	if f == nil {
		return nil, err
	}
	f.Summary = "Add-on " + s.Name + ", as planned, " + f.Summary
	f.Confidence = finding.Likely
	return f, errors.Join(err, s.addPlannedFix(f))
}

// addPlannedFix gives no command, since it is the code that must change. It gives no document that could hold a
// secret, not even to the terminal: a plan is judged in CI, whose log many can read.
func (s subject) addPlannedFix(f *check.Finding) error {
	const byHand = "Mend its tolerations as the evidence says."
	if s.Configuration.Sensitive {
		f.Fix.Summary = byHand + " Terraform marks its configuration as sensitive, so nothing of it is shown."
		return nil
	}
	withheld := fix.Fix{Summary: byHand + " The rest of its configuration may hold secrets, so no document is given."}
	offer, err := s.offerRewrite(f, nil, withheld)
	offer.Command = nil
	f.Fix = offer
	if offer.Configuration != nil && !offer.Configuration.Plain {
		f.Fix = withheld
	}
	return err
}
