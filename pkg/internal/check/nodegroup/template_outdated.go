package nodegroup

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// TemplateOutdated finds groups that run an older version of their template than its default or latest.
var TemplateOutdated = define("nodegroup-template-outdated", func(p *check.Pass, g nodes.Group) (*verdict, error) {
	if g.Template == nil {
		return nil, nil
	}
	running, runningErr := g.Version(g.Template, "")
	standard, standardErr := g.Version(g.Template, resource.DefaultVersion)
	latest, latestErr := g.Version(g.Template, resource.LatestVersion)
	if err := cmp.Or(runningErr, standardErr, latestErr); err != nil {
		return nil, problem.UnlessNotFound(err)
	}
	v, target, which := &verdict{cause: "behind-default", severity: finding.Medium, confidence: finding.Confirmed}, standard, "default"
	if running.Number >= standard.Number { // a newer version that is not the default may be a staged rollout
		v.cause, v.severity, target, which = "behind-latest", finding.Info, latest, "latest"
	}
	if running.Number >= target.Number {
		return nil, nil
	}
	v.summary = fmt.Sprintf("runs version %d of launch template %s, whose %s is %d.", running.Number, running.Name, which, target.Number)
	v.evidence = []string{"The two versions have the same settings."}
	if fields := differingFields(running, target); fields != nil {
		v.evidence = []string{"The two versions differ in " + strings.Join(fields, ", ") + "."}
	}
	var err error
	v.fix, err = moveIfSound(p, g, target)
	return v, err
}, nil)

func differingFields(a, b *resource.TemplateVersion) []string {
	both := slices.Concat(slices.Collect(maps.Keys(a.Fields)), slices.Collect(maps.Keys(b.Fields)))
	fields := slices.DeleteFunc(both, func(field string) bool { return a.Fields[field] == b.Fields[field] })
	return slices.Compact(slices.Sorted(slices.Values(fields)))
}

// moveIfSound advises moving to another version of the template only if the group would work on it.
func moveIfSound(p *check.Pass, g nodes.Group, target *resource.TemplateVersion) (finding.Fix, error) {
	switch obstacle, err := obstacleTo(p, g, target); {
	case obstacle != "":
		return finding.Fix{Summary: fmt.Sprintf("Do not update to version %d: %s", target.Number, obstacle)}, err
	case err != nil:
		return finding.Fix{Summary: fmt.Sprintf("Version %d could not be checked: look at its image and user data before you update the group to it.", target.Number)}, err
	}
	return moveTo(g, target)
}

// obstacleTo says what would break if the group were put on target. It is empty if nothing would.
func obstacleTo(p *check.Pass, g nodes.Group, target *resource.TemplateVersion) (string, error) {
	const mend = " Make a new version that mends this."
	if g.Managed != nil {
		switch {
		case g.Merged() != (target.ImageID == ""):
			return "a group cannot switch between an image of its own and one that EKS chooses, so a new group is needed.", nil
		case len(target.Prohibited) > 0:
			return "it sets " + strings.Join(target.Prohibited, " and ") + ", which EKS refuses in a managed group's template." + mend, nil
		case target.InstanceType != "" && len(g.Managed.InstanceTypes) > 0 && !setsInstanceType(g):
			return "it sets an instance type, and so does the group." + mend, nil
		}
	}
	system, err := g.System()
	if target.ImageID != "" {
		var id string
		if id, err = nodes.Resolve(g.Region, target.ImageID); err != nil {
			return "", err
		}
		if gone, err := unavailable(p, g.Region, id); gone != nil {
			return "its image is not available to this account. " + gone.evidence[0] + mend, nil
		} else if err != nil {
			return "", err
		}
		system, err = nodes.Identify(g.Region, id)
		if behind, known := minorsBehind(g.Cluster.Version, system.Kubernetes); known && behind < 0 {
			return "its image is for Kubernetes " + system.Kubernetes + ", which is newer than the cluster. Upgrade the cluster first.", err
		}
	}
	v, dataErr := judgeUserData(g, system, target.UserData)
	if v != nil {
		return "on it the group " + v.summary + " " + v.fix.Summary, err
	}
	return "", errors.Join(err, dataErr)
}

// setsInstanceType reports whether the group's instance type comes from its template already.
func setsInstanceType(g nodes.Group) bool {
	running, err := g.Version(g.Template, "")
	return err == nil && running.InstanceType != ""
}
