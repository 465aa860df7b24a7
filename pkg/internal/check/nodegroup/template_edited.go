package nodegroup

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

//go:embed nodegroup-template-edited.md
var templateEditedPage string

// TemplateEdited finds managed groups that launch from a version which EKS did not make.
var TemplateEdited = &check.Check{
	ID:     "nodegroup-template-edited",
	Doc:    templateEditedPage,
	Region: eachGroup(judgeEdits),
}

func judgeEdits(_ *check.Pass, g nodes.EKSLaunched) (*check.Finding, error) {
	edited, err := editedVersion(g)
	issue := nodes.HealthOf(g).Issue(versionMismatchIssue)
	if edited == nil && issue == nil {
		return nil, err
	}
	f := &check.Finding{
		Severity:   finding.High,
		Confidence: finding.Confirmed,
		Summary:    "launches from a template version that EKS did not make, so EKS may refuse to update it, or undo the change.",
		Evidence:   issueEvidence(issue),
		Fix:        g.RevertEKSTemplate(),
	}
	if issue == nil {
		f.Confidence = finding.Likely
	}
	if edited != nil {
		f.Evidence = append(f.Evidence, fmt.Sprintf("Version %d of %s was made by %s.", edited.Number, edited.Name, edited.CreatedBy))
	}
	return f, err
}

// editedVersion returns the version of EKS's template that is in use, if someone other than EKS made it.
func editedVersion(g nodes.EKSLaunched) (*resource.TemplateVersion, error) {
	launched, err := g.EKSTemplate()
	if err != nil {
		return nil, err
	}
	if own := g.Template(); own != nil && own.ID == launched.ID {
		// The user's own template has no version that EKS made, so its authors tell nothing.
		return nil, nil
	}
	version, err := nodes.ReadTemplate(g.About().Region, launched)
	if err != nil {
		return nil, err
	}
	madeByEKS := strings.Contains(version.CreatedBy, resource.EKSNodegroupRole)
	// The first version of EKS's template is no edit, under whichever identity EKS made it.
	isOriginal := version.Number == 1 && strings.HasPrefix(version.Name, "eks-")
	switch {
	case madeByEKS, isOriginal:
		return nil, nil
	case version.CreatedBy == "":
		return nil, problem.Skip(g.About().Title + " launches from a template version whose author EC2 does not give")
	}
	return version, nil
}
