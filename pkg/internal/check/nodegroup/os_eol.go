package nodegroup

import (
	"errors"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
)

// OSEndOfLife finds nodes on Amazon Linux 2, also behind a custom image.
var OSEndOfLife = alsoPlanned(define("nodegroup-os-eol", func(_ *check.Pass, g nodes.Group) (*verdict, error) {
	system, err := g.System()
	v := endOfLife(system)
	if v == nil {
		return nil, err
	}
	if g.Merged() {
		v.evidence = []string{"Its AMI type is " + g.Managed.AMIType + "."}
	}
	var fixErr error
	v.fix, fixErr = replaceGroup(g)
	return v, errors.Join(err, fixErr)
}, func(_ *check.Pass, r inventory.Reader, imageID string) (*verdict, error) {
	system, err := nodes.Identify(r, imageID)
	return endOfLife(system), err
}), plannedEndOfLife)

func endOfLife(system nodes.System) *verdict {
	if system.OS != nodes.AL2 {
		return nil
	}
	v := &verdict{severity: finding.High, confidence: finding.Confirmed, summary: "runs Amazon Linux 2, which EKS stopped supporting on 2025-11-26."}
	if system.Image != nil {
		v.evidence = []string{"Its image is " + describe(system.Image) + "."}
	}
	if system.Base != system.Image {
		v.confidence, v.evidence = finding.Likely, append(v.evidence, "That was built from "+describe(system.Base)+".")
	}
	return v
}
