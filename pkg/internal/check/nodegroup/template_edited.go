package nodegroup

import (
	"fmt"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

const (
	// mismatchIssue means that the Auto Scaling group is not on the version that EKS made, not that a newer one exists.
	mismatchIssue = "Ec2LaunchTemplateVersionMismatch"
)

// TemplateEdited finds managed groups that launch from a version which EKS did not make.
var TemplateEdited = define("nodegroup-template-edited", func(_ *check.Pass, g nodes.Group) (*verdict, error) {
	foreign, err := foreignVersion(g)
	issue := g.Issue(mismatchIssue)
	if foreign == "" && issue == nil {
		return nil, err
	}
	v := &verdict{
		severity: finding.High, confidence: finding.Confirmed, evidence: quoted(issue),
		summary: "launches from a template version that EKS did not make, so EKS may refuse to update it, or undo the change.",
		fix:     finding.Fix{Summary: "Put its Auto Scaling group back on the last template version that EKS made. Make the change in a new version of your own template instead."},
	}
	if issue == nil {
		v.confidence = finding.Likely
	}
	if foreign != "" {
		v.evidence = append(v.evidence, foreign)
	}
	if g.Template == nil {
		v.fix.Summary += " This group has none and can never gain one, so that takes a new group."
	}
	return v, err
}, nil)

// foreignVersion says who, other than EKS, made the version in use. It is empty if nobody did.
func foreignVersion(g nodes.Group) (string, error) {
	copied, err := g.Copy()
	if copied == nil || g.Template != nil && copied.ID == g.Template.ID {
		return "", err
	}
	version, err := g.Version(copied, "")
	if err != nil {
		return "", problem.UnlessNotFound(err)
	}
	// The first version of EKS's template is no edit, under whichever identity EKS made it.
	if version.CreatedBy == "" || strings.Contains(version.CreatedBy, resource.EKSNodegroupRole) || version.Number == 1 && strings.HasPrefix(version.Name, "eks-") {
		return "", nil
	}
	return fmt.Sprintf("Version %d of %s was made by %s.", version.Number, version.Name, version.CreatedBy), nil
}
