package nodegroup

import (
	_ "embed"
	"errors"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

//go:embed nodegroup-user-data.md
var userDataPage string

// UserData finds user data with which a new node would not join its cluster.
var UserData = &check.Check{
	ID:     "nodegroup-user-data",
	Doc:    userDataPage,
	Region: eachGroup(judgeUserData),
	Source: eachPlannedGroup(judgeUserData),
}

func judgeUserData(_ *check.Pass, g nodes.Bootstrapped) (*check.Finding, error) {
	data, err := g.UserData()
	if err != nil {
		return nil, err
	}
	if data == nil {
		// EKS writes all of the user data.
		return nil, nil
	}
	system, systemErr := g.System()
	if failed(systemErr) {
		// Whatever the image is, user data is wrong if the only cluster that it names is another. Nothing else can be said.
		if waysToJoin(data) != 1 {
			return nil, systemErr
		}
		system = nodes.System{}
	}
	f, err := bootstrap{group: g, system: system, data: *data}.fault()
	if f == nil {
		return nil, errors.Join(systemErr, err)
	}

	if issue := nodes.HealthOf(g).Issue(nodeCreationIssue); issue != nil {
		f.Severity = finding.Critical
		f.Evidence = append(f.Evidence, issueEvidence(issue)...)
	}
	if system.Image != nil {
		f.Evidence = append(f.Evidence, "Its image is "+nodes.DescribeImage(system.Image)+".")
	}
	change, fixErr := g.ChangeUserData(f.Fix.Summary)
	f.Fix = change
	return f, errors.Join(systemErr, fixErr)
}

// waysToJoin counts the parts of user data that set out to join a cluster, each for its own operating system.
func waysToJoin(data *userdata.Facts) int {
	ways := 0
	for _, join := range []*userdata.Join{data.Script, data.NodeConfig, data.Bottlerocket, data.PowerShell} {
		if starts(join) {
			ways++
		}
	}
	return ways
}
