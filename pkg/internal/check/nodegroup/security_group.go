package nodegroup

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/fix"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
)

//go:embed nodegroup-security-group.md
var securityGroupPage string

// SecurityGroup notes templates whose security groups displace the cluster's. That is legal, and the Terraform
// module's default, so it is only a note.
var SecurityGroup = &check.Check{
	ID:     "nodegroup-security-group",
	Doc:    securityGroupPage,
	Region: eachGroup(judgeSecurityGroups),
}

func judgeSecurityGroups(_ *check.Pass, g nodes.EKSLaunched) (*check.Finding, error) {
	about := g.About()
	clusterGroup := about.Cluster.SecurityGroup
	if clusterGroup == "" {
		return nil, check.ErrNotApplicable
	}
	if g.Template() == nil {
		return nil, nil
	}
	version, err := nodes.ReadTemplate(about.Region, g.Template())
	if err != nil {
		return nil, err
	}
	own := slices.Clone(version.SecurityGroups)
	for _, nic := range version.Interfaces {
		own = append(own, nic.SecurityGroups...)
	}
	if len(own) == 0 || slices.Contains(own, clusterGroup) {
		return nil, nil
	}
	return &check.Finding{
		Severity:   finding.Info,
		Confidence: finding.Confirmed,
		Summary:    "has security groups of its own, so EKS does not add the cluster's.",
		Evidence:   []string{"Its template gives " + strings.Join(own, ", ") + ". The cluster's is " + clusterGroup + "."},
		Fix: fix.Fix{
			Summary: "Nothing, if their rules allow traffic to and from the control plane and the other nodes. " +
				"Otherwise add " + clusterGroup + " to the template.",
		},
	}, nil
}
