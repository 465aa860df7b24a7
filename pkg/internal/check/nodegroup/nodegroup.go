// Package nodegroup checks what would go wrong if a group of nodes had to replace one tonight, or be upgraded.
package nodegroup

import (
	"errors"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// verdict is a finding before it has a subject. Its summary continues the group's name.
type verdict struct {
	cause      string
	severity   finding.Severity
	confidence finding.Confidence
	summary    string
	evidence   []string
	fix        finding.Fix
}

// A judge returns nil for a group with nothing wrong. It may return both a verdict and what it could not look at.
type (
	groupJudge func(*check.Pass, nodes.Group) (*verdict, error)
	// imageJudge judges one image of a Karpenter pool.
	imageJudge func(p *check.Pass, r inventory.Reader, imageID string) (*verdict, error)
)

// define makes a check of each group and, if onImage is not nil, of each Karpenter pool.
func define(id string, onGroup groupJudge, onImage imageJudge) *check.Check {
	return &check.Check{ID: id, Region: func(p *check.Pass, r inventory.Reader) {
		for _, c := range p.Clusters(r) {
			groups, err := nodes.Groups(r, c)
			p.Gap(c.ARN, err)
			for _, g := range groups {
				v, err := first(g.Variants(), func(variant nodes.Group) (*verdict, error) { return onGroup(p, variant) })
				v.report(p, g.ARN, "", g.String()+" of cluster "+c.Name)
				p.Done(g.ARN, err)
			}
			if onImage != nil {
				judgePools(p, r, c, onImage, err == nil)
			}
		}
	}}
}

func judgePools(p *check.Pass, r inventory.Reader, c *resource.Cluster, onImage imageJudge, groupsRead bool) {
	pools, err := nodes.Pools(r, c)
	for _, pool := range pools {
		v, poolErr := first(pool.Images, func(id string) (*verdict, error) { return onImage(p, r, id) })
		if v != nil {
			v.fix = finding.Fix{Summary: "Point amiSelectorTerms, in the EC2NodeClass of pool " + pool.Name +
				", at a current AL2023 or Bottlerocket image, and convert its userData if the operating system changes. Karpenter then replaces the nodes."}
		}
		v.report(p, c.ARN, "pool/"+pool.Name, "Karpenter pool "+pool.Name+" of cluster "+c.Name)
		err = errors.Join(err, poolErr)
	}
	if err != nil || len(pools) > 0 && groupsRead {
		p.Done(c.ARN, err)
	}
}

// first returns the first verdict on any of the items, and every problem met on the way to it.
func first[T any](items []T, judge func(T) (*verdict, error)) (v *verdict, problems error) {
	for i := 0; v == nil && i < len(items); i++ {
		var err error
		v, err = judge(items[i])
		problems = errors.Join(problems, err)
	}
	return v, problems
}

func (v *verdict) report(p *check.Pass, resource, key, name string) {
	if v != nil {
		f := v.finding(name)
		f.Resource, f.Key = resource, key
		p.Report(f)
	}
}

func (v *verdict) finding(name string) check.LegacyFinding {
	return check.LegacyFinding{Finding: finding.Finding{
		Cause: v.cause, Severity: v.severity, Confidence: v.confidence, Summary: name + " " + v.summary, Evidence: v.evidence, Fix: v.fix,
	}}
}

// quoted gives a health issue as evidence. It is empty for nil.
func quoted(issue *resource.Issue) []string {
	if issue == nil {
		return nil
	}
	return []string{strings.TrimSuffix("EKS reports "+issue.Code+": "+issue.Message, ": ")}
}

func describe(image *resource.Image) string { return image.ID + " (" + image.Name + ")" }
