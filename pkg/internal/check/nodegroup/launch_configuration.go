package nodegroup

import (
	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
)

// LaunchConfiguration finds self-managed groups that have not moved to a launch template.
var LaunchConfiguration = define("nodegroup-launch-configuration", func(_ *check.Pass, g nodes.Group) (*verdict, error) {
	if g.Self == nil || g.Self.LaunchConfiguration == "" {
		return nil, nil
	}
	return &verdict{
		severity: finding.Medium, confidence: finding.Confirmed,
		summary:  "uses a launch configuration, which AWS has deprecated.",
		evidence: []string{"Launch configuration " + g.Self.LaunchConfiguration + " supports no instance type released after 2022."},
		fix: updateGroup(g, "Copy the launch configuration to a launch template, and point the group at that.",
			"LaunchConfigurationName to LaunchTemplate in the properties", ""),
	}, nil
}, nil)
