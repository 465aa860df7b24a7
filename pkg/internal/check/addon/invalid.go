package addon

import (
	"errors"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
)

// InvalidToleration finds tolerations that pass the add-on's schema but not Kubernetes, or that are under the wrong key.
var InvalidToleration = &check.Check{
	ID: "addon-invalid-toleration", Urgent: true, Region: define("", false, invalidToleration).Region, Source: judgePlannedTolerations,
}

func invalidToleration(s subject) (*check.LegacyFinding, error) {
	if s.Configuration.Unparsable {
		return nil, errUnparsable
	}
	doc := s.Configuration.Scheduling
	sections := sectionsIn(doc, "")
	if len(sections) == 0 {
		return nil, nil
	}
	schema, err := loadSchema(s.region, s.Name, s.Version)
	f := newFinding("invalid", finding.Medium, finding.Confirmed, "has a toleration that its schema accepts and Kubernetes refuses.")
	for _, section := range sections {
		path := join(section, "tolerations")
		if instead := sectionsInstead(s.Name); err != nil && section == "" && instead != "" {
			f.Cause, f.Summary = "misplaced", "has tolerations at the top, where this add-on has no key for them."
			f.Evidence = append(f.Evidence, "They go under "+instead+".")
		} else if err == nil && schema.refuses(section) {
			f.Cause, f.Summary = "misplaced", "has tolerations under a key that this version does not have."
			f.Evidence = append(f.Evidence, path+" is not a key of "+s.Name+" "+s.Version+".")
		}
		f.Evidence = append(f.Evidence, readTolerations(valueAt(doc, path), path).faults...)
	}
	if f.Evidence == nil {
		return nil, unlessUndecided(err)
	}
	if s.unhealthy() {
		f.Severity = finding.High
	}
	// One paste should leave the add-on running, so the fix also opens a place if it needs one.
	d, diagnoseErr := s.diagnose()
	return f, errors.Join(diagnoseErr, s.tolerate(f, d.blocks))
}
