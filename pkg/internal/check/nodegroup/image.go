package nodegroup

import (
	"errors"
	"strings"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

const day = 24 * time.Hour

// AWS makes its Windows images private four months after their release.
const (
	windowsMonths = 4
	windowsWarnAt = 90 * day
	windowsHighAt = 100 * day
)

// AMIDeprecated finds images that are past their deprecation date, and Windows images about to be made private.
var AMIDeprecated = define("nodegroup-ami-deprecated", onGroupImage(deprecated), deprecated)

// AMIUnavailable finds images from which no node can be launched.
var AMIUnavailable = define("nodegroup-ami-unavailable", groupImageUnavailable, func(p *check.Pass, r inventory.Reader, imageID string) (*verdict, error) {
	v, err := unavailable(p, r, imageID)
	if v != nil {
		v.confidence = finding.Possible
		v.evidence = append(v.evidence, "That is the image of its running nodes. The EC2NodeClass, which is out of sight, may already select another.")
	}
	return v, err
})

// onGroupImage applies a judge of images to the one that a group launches.
func onGroupImage(judge imageJudge) groupJudge {
	return func(p *check.Pass, g nodes.Group) (*verdict, error) {
		id, err := g.ImageID()
		if id == "" {
			return nil, err
		}
		v, err := judge(p, g.Region, id)
		if v != nil {
			v.fix, err = newImage(g)
		}
		return v, err
	}
}

func deprecated(p *check.Pass, r inventory.Reader, imageID string) (*verdict, error) {
	if !strings.HasPrefix(imageID, "ami-") {
		return nil, nil
	}
	image, err := resource.Images.Get(r, imageID)
	if err != nil || !launchable(image) {
		return nil, problem.UnlessNotFound(err)
	}
	age := p.Now.Sub(image.CreatedAt)
	switch {
	case image.OwnerAlias == "amazon" && strings.HasPrefix(image.Name, "Windows_Server-") && !image.CreatedAt.IsZero() && age >= windowsWarnAt:
		v := &verdict{
			cause: "windows-expiring", severity: finding.Medium, confidence: finding.Likely,
			summary:  "launches a Windows image that AWS makes private around " + image.CreatedAt.AddDate(0, windowsMonths, 0).Format(time.DateOnly) + ", after which no node can start.",
			evidence: []string{"Image " + describe(image) + " was released on " + image.CreatedAt.Format(time.DateOnly) + "."},
		}
		if age >= windowsHighAt {
			v.severity = finding.High
		}
		return v, nil
	case !image.DeprecatedAt.IsZero() && !image.DeprecatedAt.After(p.Now):
		return &verdict{
			severity: finding.Medium, confidence: finding.Confirmed,
			summary:  "launches an image that has been deprecated since " + image.DeprecatedAt.Format(time.DateOnly) + ".",
			evidence: []string{"Image " + describe(image) + " still launches, but its owner may remove it at any time."},
		}, nil
	}
	return nil, nil
}

func launchable(image *resource.Image) bool {
	return image.State == "available" || image.State == "pending"
}

func unavailable(_ *check.Pass, r inventory.Reader, imageID string) (*verdict, error) {
	v := &verdict{severity: finding.Critical, confidence: finding.Confirmed, summary: "cannot launch a node: its image is not available to this account."}
	if name, unresolved := strings.CutPrefix(imageID, resource.SSMReference); unresolved {
		v.evidence = []string{"SSM parameter " + name + " does not exist, or holds no image id."}
		return v, nil
	}
	switch image, err := resource.Images.Get(r, imageID); {
	case errors.Is(err, problem.ErrNotFound):
		v.evidence = []string{"EC2 does not list " + imageID + ": it is deregistered, disabled, private or not allowed here."}
	case err != nil || launchable(image):
		return nil, err
	default:
		v.evidence = []string{"Image " + describe(image) + " is " + image.State + "."}
	}
	return v, nil
}

func groupImageUnavailable(p *check.Pass, g nodes.Group) (*verdict, error) {
	v, err := onGroupImage(unavailable)(p, g)
	if issue := imageIssue(g); issue != nil {
		if v == nil {
			fix, fixErr := newImage(g)
			v = &verdict{severity: finding.Critical, confidence: finding.Confirmed, summary: "cannot launch a node: EKS cannot use its image.", fix: fix}
			err = errors.Join(err, fixErr)
		}
		v.evidence = append(v.evidence, quoted(issue)...)
	}
	return v, err
}

// imageIssue returns EKS's own word that a group's image is gone, or nil.
func imageIssue(g nodes.Group) *resource.Issue {
	if issue := g.Issue("AccessDenied"); issue != nil && strings.Contains(issue.Message, "Not authorized for images") {
		return issue
	}
	return g.Issue("AmiIdNotFound")
}
