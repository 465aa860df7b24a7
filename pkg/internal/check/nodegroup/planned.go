package nodegroup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// plannedGroup is a managed node group as a plan would leave it.
type plannedGroup struct {
	nodes.Group
	system nodes.System
	// template is nil for a group with none, or with one that is not as this plan leaves it.
	template *declared.Attributes
}

// alsoPlanned has a check judge the node groups of plans too, before they exist.
func alsoPlanned(c *check.Check, judge func(plannedGroup) (*verdict, error)) *check.Check {
	c.Source = func(p *check.Pass, source *declared.Source) {
		for r, after := range p.LegacyPlanned(source, "aws_eks_node_group") {
			if p.Gone(r, func(region inventory.Reader) error {
				_, err := resource.Nodegroups.Get(region, r.State.Text("cluster_name"), r.State.Text("node_group_name"))
				return err
			}) {
				continue
			}
			g, systemErr := plan(p, source, r, after)
			v, err := judge(g)
			if errors.Is(err, errNotYetKnown) {
				p.Skip(c.ID + " leaves " + r.Address + " to the live scan: " + err.Error())
				continue
			}
			if v != nil {
				if v.confidence == finding.Confirmed { // so that a live scan's fuller finding wins
					v.confidence = finding.Likely
				}
				p.ReportOn(r, v.finding(r.Address+", as planned,"))
			}
			p.DoneWith(r, errors.Join(systemErr, err))
		}
	}
	return c
}

var errNotYetKnown = errors.New("its template is not in this plan, or is not known until apply")

func plan(p *check.Pass, source *declared.Source, r *declared.Resource, after *declared.Attributes) (plannedGroup, error) {
	managed := &resource.Nodegroup{AMIType: after.Text("ami_type")}
	g := plannedGroup{Group: nodes.Group{Name: r.Address, Region: p.Home(r), Cluster: &resource.Cluster{Name: after.Text("cluster_name")}, Managed: managed}}
	if refs := after.Blocks("launch_template"); len(refs) == 1 {
		g.Template, g.template = &resource.TemplateRef{}, plannedTemplate(p, source, r, refs[0])
	}
	var err error
	switch image := g.template.Text("image_id"); {
	case image != "":
		managed.AMIType = "CUSTOM"
		g.system, err = nodes.Identify(g.Region, image)
	case g.template != nil && !g.template.Get("image_id").IsKnown():
		g.template = nil
	case managed.AMIType == "" && (g.Template == nil || g.template != nil):
		g.system.OS = nodes.AL2023 // EKS's default
	default:
		g.system.OS = nodes.OSOfType(managed.AMIType)
	}
	return g, err
}

// plannedTemplate finds the template whose planned version a group will run, or nil.
func plannedTemplate(p *check.Pass, source *declared.Source, group *declared.Resource, ref *declared.Attributes) *declared.Attributes {
	module, _, _ := strings.Cut(group.Address, "aws_eks_node_group.")
	var created, beside []*declared.Attributes
	for r, t := range p.LegacyPlanned(source, "aws_launch_template") {
		same := func(key string) bool { return ref.Text(key) != "" && ref.Text(key) == t.Text(key) }
		if same("id") || same("name") {
			if version := ref.Text("version"); version != "" && version != resource.LatestVersion && r.State != nil && version != fmt.Sprint(t.Values.Legacy()["latest_version"]) {
				return nil // it is pinned to another version
			}
			return t
		}
		if slices.Contains(r.Change.Actions, "create") {
			if created = append(created, t); strings.HasPrefix(r.Address, module+"aws_launch_template.") {
				beside = append(beside, t)
			}
		}
	}
	// An id that is not known yet is that of a template which this plan makes.
	for _, candidates := range [][]*declared.Attributes{created, beside} {
		if ref.Text("id") == "" && ref.Text("name") == "" && len(candidates) == 1 {
			return candidates[0]
		}
	}
	return nil
}

func plannedEndOfLife(g plannedGroup) (*verdict, error) {
	v := endOfLife(g.system)
	if v != nil {
		v.fix.Summary = "Use an AL2023 or Bottlerocket ami_type, or such an image in its template. AL2023 needs a NodeConfig in place of bootstrap.sh."
	} else if g.system.OS == "" && g.template == nil {
		return nil, errNotYetKnown
	}
	return v, nil
}

func plannedUserData(g plannedGroup) (*verdict, error) {
	switch {
	case g.Template == nil:
		return nil, nil
	case g.template == nil || g.template.UserData == nil:
		return nil, errNotYetKnown
	}
	return judgeUserData(g.Group, g.system, *g.template.UserData)
}
