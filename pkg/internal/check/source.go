package check

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// Live returns the region in which a source's resource lives. It reports false, and notes the omission, if that is
// outside the scan: nothing may then be claimed of the live resource.
func (p *Pass) Live(r *inventory.Resource) (inventory.Reader, bool) {
	where, located := p.inv.Source.Locate(r)
	if !located {
		return inventory.Reader{}, false
	}
	for _, region := range p.inv.Regions {
		if region.Account == where.AccountID && region.Name == where.Region {
			return region.Reader(&p.Asks), true
		}
	}
	p.skip(finding.Skipped{Account: where.AccountID, Region: where.Region, Reason: "outside the scan, so the source is not compared with what is live there"})
	return inventory.Reader{}, false
}

// Gone reports whether a plan in S3, which may be days old, speaks of a resource that has since been deleted.
// lookUp says so with ErrNotFound. If it fails, the plan is taken at its word, and that is a gap.
func (p *Pass) Gone(r *inventory.Resource, lookUp func(inventory.Reader) error) bool {
	if !strings.HasPrefix(p.inv.Source.Location, "s3://") {
		return false
	}
	region, inScope := p.Live(r)
	if !inScope {
		return false
	}
	err := lookUp(region)
	p.Gap(r.ARN(), UnlessNotFound(err))
	return errors.Is(err, inventory.ErrNotFound)
}

// Skip notes that part of the source is left out on purpose.
func (p *Pass) Skip(reason string) { p.skip(finding.Skipped{Reason: reason}) }

func (p *Pass) skip(s finding.Skipped) {
	if s.Source = p.inv.Source.Location; !slices.Contains(p.Skipped, s) {
		p.Skipped = append(p.Skipped, s)
	}
}

// Planned yields each resource of a type that a plan leaves in being, with its attributes as they will be.
func (p *Pass) Planned(source *inventory.Source, resourceType string) iter.Seq2[*inventory.Resource, *inventory.Attributes] {
	return func(yield func(*inventory.Resource, *inventory.Attributes) bool) {
		if p.Inapplicable = source.Kind != inventory.SourcePlan; p.Inapplicable {
			return
		}
		p.GapUnevaluated(resourceType)
		for _, r := range source.Resources {
			if r.Type == resourceType && r.Change != nil && r.Change.After != nil && !yield(r, r.Change.After) {
				return
			}
		}
	}
}

// Home returns the region in which facts are looked up for a source's resource: its own, if that is in the scan.
func (p *Pass) Home(r *inventory.Resource) inventory.Reader {
	where, located := p.inv.Source.Locate(r)
	for _, region := range p.inv.Regions {
		if located && region.Account == where.AccountID && region.Name == where.Region {
			return region.Reader(&p.Asks)
		}
	}
	return cmp.Or(p.inv.Home, &inventory.Region{}).Reader(&p.Asks)
}

// subjectOf gives a resource the same identity in every source that shows it: its ARN or, failing that, its state and address.
func (p *Pass) subjectOf(r *inventory.Resource) string {
	return cmp.Or(r.ARN(), cmp.Or(p.inv.Source.StateLocation, p.inv.Source.Location)+"#"+r.Address)
}

// ReportOn adds a finding about a source's resource.
func (p *Pass) ReportOn(r *inventory.Resource, f Finding) {
	source := p.inv.Source
	f.Subject, f.Resource, f.Address = p.subjectOf(r), cmp.Or(r.ARN(), r.Address), r.Address
	if where, located := source.Locate(r); located {
		f.Account, f.Region = where.AccountID, where.Region
	}
	if r.Declared != nil {
		f.File, f.Line = r.Declared.File, r.Declared.Line
	}
	if !source.PlannedAt.IsZero() {
		f.Evidence = append(f.Evidence, "The plan is "+age(p.Now.Sub(source.PlannedAt))+" old: it was made at "+source.PlannedAt.UTC().Format(time.RFC3339)+".")
	}
	p.Report(f)
}

// DoneWith is Done for a source's resource.
func (p *Pass) DoneWith(r *inventory.Resource, err error) {
	if err == nil {
		p.Judged = append(p.Judged, p.subjectOf(r))
	}
	p.Gap(cmp.Or(r.ARN(), r.Address), err)
}

// GapUnevaluated records each part of a folder that may hold a resource of a type with this prefix, and was not evaluated.
func (p *Pass) GapUnevaluated(typePrefix string) {
	for _, part := range p.inv.Source.Unevaluated {
		if part.Type == "" || strings.HasPrefix(part.Type, typePrefix) {
			p.Gap(part.Address, inventory.Undecided(part.Why))
		}
	}
}

// Ignores reports whether a resource's ignore_changes covers an attribute.
func Ignores(r *inventory.Resource, attribute string) bool {
	return r.Declared != nil && slices.ContainsFunc(r.Declared.IgnoreChanges, func(path string) bool {
		path = strings.NewReplacer("[0]", "", `["`, ".", `"]`, "").Replace(path)
		return path == "all" || path == attribute || strings.HasPrefix(attribute, path+".")
	})
}

func age(d time.Duration) string {
	switch hours := int(d.Hours()); {
	case hours < 1:
		return "less than an hour"
	case hours < 48:
		return Count(hours, "hour")
	default:
		return Count(hours/24, "day")
	}
}

// Count writes a number with its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
