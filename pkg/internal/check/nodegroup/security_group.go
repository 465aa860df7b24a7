package nodegroup

import (
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// SecurityGroup notes templates whose security groups displace the cluster's. That is legal, and the Terraform
// module's default, so it is only a note.
var SecurityGroup = define("nodegroup-security-group", func(_ *check.Pass, g nodes.Group) (*verdict, error) {
	if g.Managed == nil || g.Template == nil || g.Cluster.SecurityGroup == "" {
		return nil, nil
	}
	version, err := g.Version(g.Template, "")
	if err != nil {
		return nil, problem.UnlessNotFound(err)
	}
	own := slices.Clone(version.SecurityGroups)
	for _, nic := range version.Interfaces {
		own = append(own, nic.SecurityGroups...)
	}
	if len(own) == 0 || slices.Contains(own, g.Cluster.SecurityGroup) {
		return nil, nil
	}
	return &verdict{
		severity: finding.Info, confidence: finding.Confirmed,
		summary:  "has security groups of its own, so EKS does not add the cluster's.",
		evidence: []string{"Its template gives " + strings.Join(own, ", ") + ". The cluster's is " + g.Cluster.SecurityGroup + "."},
		fix:      finding.Fix{Summary: "Nothing, if their rules allow traffic to and from the control plane and the other nodes. Otherwise add " + g.Cluster.SecurityGroup + " to the template."},
	}, nil
}, nil)
