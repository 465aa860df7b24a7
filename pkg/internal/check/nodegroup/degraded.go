package nodegroup

import (
	"errors"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// explainers gives the checks that, if they find something, are the cause of a health issue.
var explainers = map[string][]groupJudge{
	sourceGoneIssue:             {templateMissing},
	copyGoneIssue:               {templateMissing},
	"NodeCreationFailure":       {userData},
	"AsgInstanceLaunchFailures": {groupImageUnavailable},
}

// Degraded reports the health issues that no other check explains. An unknown code passes through with its message.
var Degraded = define("nodegroup-degraded", func(p *check.Pass, g nodes.Group) (*verdict, error) {
	if g.Managed == nil {
		return nil, nil
	}
	var problems error
	issues := slices.DeleteFunc(slices.Clone(g.Managed.Issues), func(issue resource.Issue) bool {
		if image := imageIssue(g); issue.Code == mismatchIssue || image != nil && *image == issue {
			return true
		}
		cause, err := first(explainers[issue.Code], func(judge groupJudge) (*verdict, error) { return judge(p, g) })
		problems = errors.Join(problems, err)
		return cause != nil
	})
	failed := g.Managed.Status == "DEGRADED" || strings.HasSuffix(g.Managed.Status, "_FAILED")
	if len(issues) == 0 && (len(g.Managed.Issues) > 0 || !failed) {
		return nil, problems
	}
	v := &verdict{
		severity: finding.High, confidence: finding.Confirmed, summary: "is " + g.Managed.Status + ", and EKS gives no reason.",
		fix: finding.Fix{Summary: "Mend what EKS reports. The activity history of the group's Auto Scaling group often says more."},
	}
	if len(issues) > 0 {
		v.cause, v.summary = issues[0].Code, "is "+g.Managed.Status+" with the health issue "+issues[0].Code+"."
	}
	for _, issue := range issues {
		v.evidence = append(v.evidence, quoted(&issue)...)
	}
	if len(g.Managed.AutoScalingGroups) > 0 {
		v.fix.CLI = snippet.AWS(g.Region.Name, "autoscaling", "describe-scaling-activities", "--max-items", "5", "--auto-scaling-group-name", g.Managed.AutoScalingGroups[0])
	}
	return v, problems
}, nil)
