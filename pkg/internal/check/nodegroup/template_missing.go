package nodegroup

import (
	"errors"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

const (
	sourceGoneIssue = "SourceEc2LaunchTemplateNotFound"
	copyGoneIssue   = "Ec2LaunchTemplateNotFound"
	newGroupAdvice  = "Create a new group, then drain and delete this one."
)

// TemplateMissing finds groups whose template, or its version in use, has been deleted.
var TemplateMissing = define("nodegroup-template-missing", templateMissing, nil)

func templateMissing(p *check.Pass, g nodes.Group) (*verdict, error) {
	copied, copyErr := g.Copy()
	if copied != nil {
		_, copyErr = g.Version(copied, "")
	}
	if issue := g.Issue(copyGoneIssue); issue != nil || errors.Is(copyErr, problem.ErrNotFound) {
		return &verdict{
			cause: "eks-copy", severity: finding.Critical, confidence: finding.Confirmed, evidence: quoted(issue),
			summary: "cannot launch a node: the launch template that EKS made for it, or its version in use, has been deleted.",
			fix:     finding.Fix{Summary: "EKS's own template cannot be made again. " + newGroupAdvice},
		}, nil
	}
	if g.Template == nil {
		return nil, copyErr
	}
	_, err := g.Version(g.Template, "")
	issue := g.Issue(sourceGoneIssue)
	if issue == nil && !errors.Is(err, problem.ErrNotFound) {
		return nil, errors.Join(err, copyErr)
	}
	v, err := sourceMissing(p, g)
	v.evidence = append(v.evidence, quoted(issue)...)
	return v, errors.Join(err, copyErr)
}

func sourceMissing(p *check.Pass, g nodes.Group) (*verdict, error) {
	v := &verdict{cause: "template", severity: finding.Critical, confidence: finding.Confirmed}
	consequence := "cannot launch a node: "
	if g.Managed != nil {
		v.severity, consequence = finding.High, "cannot be updated: "
		v.evidence = []string{"Nodes still launch from EKS's own copy of the template."}
	}
	// The default version cannot be deleted, so it tells whether the template itself is gone.
	standard, err := g.Version(g.Template, resource.DefaultVersion)
	if err == nil {
		v.cause, v.summary = "version", consequence+"version "+g.Template.Version+" of its launch template "+standard.Name+" has been deleted."
		v.fix, err = moveIfSound(p, g, standard)
		return v, err
	}
	v.summary = consequence + "its launch template " + g.Template.ID + " has been deleted."
	v.fix = updateGroup(g, "Give the group another launch template.", "LaunchTemplate", "")
	if g.Managed != nil {
		v.fix = updateGroup(g, "A managed group's template can never be changed for another. "+newGroupAdvice, "LaunchTemplate", "")
	}
	return v, problem.UnlessNotFound(err)
}
