package check

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// Pass is one run of one check over one region or source, and what came of it.
// While Asks is not empty the outcome is provisional: a live scan fetches them and makes a new pass.
type Pass struct {
	Now          time.Time
	HasTerraform bool

	Findings []Finding
	Gaps     []Gap
	// Judged lists the subjects that were judged in full.
	Judged []string
	Asks   []inventory.Ask
	// Inapplicable is set when the check can say nothing of such a source or region, which must then not show as clean.
	Inapplicable bool
	// Skipped lists what a source has that was left out on purpose.
	Skipped []finding.Skipped

	check *Check
	inv   *inventory.Inventory
}

// Gap is something that a pass could not judge. An empty Resource means the whole region or source.
type Gap struct {
	Resource string
	Problem  *inventory.Problem
}

// Run runs a check on a region of inv or, if region is nil, on its source.
func Run(c *Check, inv *inventory.Inventory, region *inventory.Region) (p *Pass) {
	p = &Pass{Now: inv.Now, HasTerraform: inv.HasTerraform, check: c, inv: inv}
	defer func() {
		// One odd resource, or an inventory edited by hand, must not take every other check down with it.
		if cause := recover(); cause != nil {
			p.Gap("", fmt.Errorf("%s met data that it cannot read, which is a fault in driftwatch or a damaged inventory: %v", c.ID, cause))
		}
	}()
	if region != nil {
		c.Region(p, region.Reader(&p.Asks))
	} else {
		c.Source(p, inv.Source)
	}
	return p
}

// Report adds a finding. Its subject defaults to its resource.
func (p *Pass) Report(f Finding) {
	f.Check, f.Subject = p.check.ID, cmp.Or(f.Subject, f.Resource)
	f.ID = ID(f.Check, f.Subject, f.Key)
	p.Findings = append(p.Findings, f)
}

// Done closes the judging of a subject: as judged if err is nil, and otherwise as a gap.
func (p *Pass) Done(subject string, err error) {
	if err == nil {
		p.Judged = append(p.Judged, subject)
	}
	p.Gap(subject, err)
}

// Gap records each problem in err. It does nothing for nil.
func (p *Pass) Gap(resource string, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			p.Gap(resource, one)
		}
	} else if err != nil {
		p.Gaps = append(p.Gaps, Gap{resource, inventory.AsProblem(err)})
	}
}

// Found reports whether a look-up gave a value. It records a failed one as a gap, but not one that found nothing:
// a resource may be deleted between the listing and the look-up.
func (p *Pass) Found(resource string, err error) bool {
	if !errors.Is(err, inventory.ErrNotFound) {
		p.Gap(resource, err)
	}
	return err == nil
}
