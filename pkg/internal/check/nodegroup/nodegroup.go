// Package nodegroup checks what would go wrong if a group of nodes had to replace one tonight, or be upgraded.
package nodegroup

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

type group struct {
	*inventory.Nodegroup
	cluster string
	region  inventory.Reader
}

func each(id string, judge func(*check.Pass, group) error) *check.Check {
	return &check.Check{ID: id, Region: func(p *check.Pass, r inventory.Reader) {
		for _, c := range p.Clusters(r) {
			groups, err := check.Nodegroups(r, c)
			p.Gap(c.ARN, err)
			for _, g := range groups {
				p.Done(g.ARN, check.UnlessNotFound(judge(p, group{g, c.Name, r})))
			}
		}
	}}
}

func (g group) report(p *check.Pass, severity finding.Severity, cause, summary string, fix finding.Fix) {
	p.Report(check.Finding{Finding: finding.Finding{
		Cause: cause, Severity: severity, Confidence: finding.Confirmed, Resource: g.ARN, Summary: "Node group " + g.Name + " " + summary, Fix: fix,
	}})
}

// OSEndOfLife finds groups on Amazon Linux 2.
var OSEndOfLife = each("nodegroup-os-eol", func(p *check.Pass, g group) error {
	if strings.HasPrefix(g.AMIType, "AL2_") {
		g.report(p, finding.High, "", "runs Amazon Linux 2, which EKS stopped supporting on 2025-11-26.",
			finding.Fix{Summary: "Create a new node group on AL2023 or Bottlerocket, then drain and delete this one."})
	}
	return nil
})

// AMIDeprecated finds groups whose image is past its deprecation date.
var AMIDeprecated = each("nodegroup-ami-deprecated", func(p *check.Pass, g group) error {
	if g.Template == nil {
		return nil
	}
	version, err := inventory.TemplateVersions.Get(g.region, g.Template.ID, g.Template.Version)
	if err != nil || version.ImageID == "" {
		return err
	}
	image, err := inventory.Images.Get(g.region, version.ImageID)
	if err == nil && !image.DeprecatedAt.IsZero() && !image.DeprecatedAt.After(p.Now) {
		g.report(p, finding.Medium, "", "launches "+image.ID+", deprecated since "+image.DeprecatedAt.Format(time.DateOnly)+".",
			finding.Fix{Summary: "Put a current image in a new version of the launch template, and update the group to it."})
	}
	return err
})

// TemplateOutdated finds groups pinned behind their template's default version.
var TemplateOutdated = each("nodegroup-template-outdated", func(p *check.Pass, g group) error {
	if g.Template == nil {
		return nil
	}
	standard, err := inventory.TemplateVersions.Get(g.region, g.Template.ID, inventory.DefaultVersion)
	if pinned, _ := strconv.ParseInt(g.Template.Version, 10, 64); err == nil && pinned > 0 && pinned < standard.Number {
		g.report(p, finding.Medium, "behind-default", fmt.Sprintf("runs version %d of launch template %s, whose default is %d.", pinned, standard.Name, standard.Number),
			finding.Fix{Summary: "Update the group to the default version.", CLI: snippet.AWS(g.region.Name, "eks", "update-nodegroup-version",
				"--cluster-name", g.cluster, "--nodegroup-name", g.Name, "--launch-template", fmt.Sprintf("id=%s,version=%d", standard.ID, standard.Number))})
	}
	return err
})
