// Package nodes gives one view of a cluster's groups of nodes, whoever manages them, to the checks that judge them.
package nodes

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// Group is a managed node group or a self-managed Auto Scaling group.
type Group struct {
	Name, ARN string
	Region    inventory.Reader
	Cluster   *resource.Cluster
	// Managed is nil for a self-managed group, and Self for a managed one.
	Managed *resource.Nodegroup
	Self    *resource.AutoScalingGroup
	// Template is the user's own template, if there is one.
	Template *resource.TemplateRef
}

// Groups returns a cluster's groups that could be read, and the problems with the rest.
func Groups(r inventory.Reader, c *resource.Cluster) ([]Group, error) {
	managed, managedErr := resource.ListNodegroups(r, c)
	var groups []Group
	for _, g := range managed {
		if g.Status != "DELETING" {
			groups = append(groups, Group{Name: g.Name, ARN: g.ARN, Region: r, Cluster: c, Managed: g, Template: g.Template})
		}
	}
	self, selfErr := SelfManaged(r, c)
	return append(groups, self...), errors.Join(managedErr, selfErr)
}

// SelfManaged returns the Auto Scaling groups that are tagged for a cluster and that EKS does not manage.
func SelfManaged(r inventory.Reader, c *resource.Cluster) ([]Group, error) {
	all, err := resource.AutoScalingGroups.Get(r)
	var groups []Group
	for _, g := range all {
		if _, tagged := g.Tags[resource.ClusterTagPrefix+c.Name]; tagged && g.Tags["eks:nodegroup-name"] == "" {
			groups = append(groups, Group{Name: g.Name, ARN: g.ARN, Region: r, Cluster: c, Self: g, Template: g.Template})
		}
	}
	return groups, err
}

// Pools returns a cluster's Karpenter pools that have nodes now.
func Pools(r inventory.Reader, c *resource.Cluster) ([]resource.KarpenterPool, error) {
	all, err := resource.KarpenterPools.Get(r)
	return slices.DeleteFunc(slices.Clone(all), func(p resource.KarpenterPool) bool { return p.Cluster != c.Name }), err
}

// String names the group for the start of a sentence.
func (g Group) String() string {
	if g.Managed != nil {
		return "Node group " + g.Name
	}
	return "Auto Scaling group " + g.Name
}

// Size is the number of nodes that the group is meant to have.
func (g Group) Size() int {
	if g.Managed != nil {
		return g.Managed.DesiredSize
	}
	return g.Self.DesiredSize
}

// Tags returns the group's own tags.
func (g Group) Tags() map[string]string {
	if g.Managed != nil {
		return g.Managed.Tags
	}
	return g.Self.Tags
}

// Merged reports whether EKS chooses the image, and so merges its own bootstrap into the user data.
func (g Group) Merged() bool { return g.Managed != nil && g.Managed.AMIType != "CUSTOM" }

// Issue returns a managed group's first health issue with one of the codes, or nil.
func (g Group) Issue(codes ...string) *resource.Issue {
	if g.Managed != nil {
		for i, issue := range g.Managed.Issues {
			if slices.Contains(codes, issue.Code) {
				return &g.Managed.Issues[i]
			}
		}
	}
	return nil
}

// Variants returns the group once for each template that it launches from: a mixed instances policy may have several.
func (g Group) Variants() []Group {
	variants := []Group{g}
	if g.Self != nil {
		for i := range g.Self.Overrides {
			g.Template = &g.Self.Overrides[i]
			variants = append(variants, g)
		}
	}
	return variants
}

// Version reads a version of a template. With an empty version it reads the one that ref names.
func (g Group) Version(ref *resource.TemplateRef, version string) (*resource.TemplateVersion, error) {
	return resource.TemplateVersions.Get(g.Region, ref.ID, cmp.Or(version, ref.Version))
}

// Launch returns what the user gave the group to start nodes from. It is empty for a managed group with no template.
func (g Group) Launch() (resource.Launch, error) {
	switch {
	case g.Template != nil:
		version, err := g.Version(g.Template, "")
		if err != nil {
			return resource.Launch{}, err
		}
		return version.Launch, nil
	case g.Self != nil && g.Self.LaunchConfiguration != "":
		launch, err := resource.LaunchConfigurations.Get(g.Region, g.Self.LaunchConfiguration)
		if err != nil {
			return resource.Launch{}, err
		}
		return *launch, nil
	}
	return resource.Launch{}, nil
}

// Copy returns the template that a managed group's Auto Scaling group really launches from, which EKS makes.
// It is nil for a self-managed group, and while there is no Auto Scaling group.
func (g Group) Copy() (*resource.TemplateRef, error) {
	if g.Managed == nil {
		return nil, nil
	}
	all, err := resource.AutoScalingGroups.Get(g.Region)
	for _, scaling := range all {
		if slices.Contains(g.Managed.AutoScalingGroups, scaling.Name) {
			return scaling.Template, nil
		}
	}
	return nil, err
}

// ImageID returns the image that the next node would start from, or "" if a deleted template hides it.
func (g Group) ImageID() (string, error) {
	copied, err := g.Copy()
	if copied != nil {
		var version *resource.TemplateVersion
		if version, err = g.Version(copied, ""); err == nil && version.ImageID != "" {
			return Resolve(g.Region, version.ImageID)
		}
	}
	launch, launchErr := g.Launch()
	switch {
	case launch.ImageID != "":
		return Resolve(g.Region, launch.ImageID)
	case g.Managed != nil && strings.HasPrefix(g.Managed.ReleaseVersion, "ami-"):
		return g.Managed.ReleaseVersion, nil
	}
	return "", errors.Join(problem.UnlessNotFound(err), problem.UnlessNotFound(launchErr))
}

// Resolve follows an SSM reference to an image id. A reference to no image is returned as it is.
func Resolve(r inventory.Reader, imageID string) (string, error) {
	name, isReference := strings.CutPrefix(imageID, resource.SSMReference)
	if !isReference {
		return imageID, nil
	}
	id, err := resource.Parameters.Get(r, name)
	if errors.Is(err, problem.ErrNotFound) {
		return imageID, nil
	}
	return id, err
}

// System returns the operating system of the group's nodes.
func (g Group) System() (System, error) {
	if g.Merged() {
		return System{OS: OSOfType(g.Managed.AMIType), Kubernetes: g.Managed.Version, Official: true}, nil
	}
	id, err := g.ImageID()
	if err != nil {
		return System{}, err
	}
	return Identify(g.Region, id)
}

// Registration is what a group's nodes register with.
type Registration struct {
	System
	Taints []taint.Taint
	Labels map[string]string
	// Hidden is set when the user data may give more taints than can be read.
	Hidden bool
}

// Registration joins the taints and labels that the EKS API shows with those set only in user data.
func (g Group) Registration() (Registration, error) {
	system, systemErr := g.System()
	launch, launchErr := g.Launch()
	data := launch.UserData
	reg := Registration{System: system, Labels: map[string]string{}, Hidden: launchErr != nil || data.Unreadable != ""}
	if join := system.OS.Join(data); join != nil {
		reg.Taints, reg.Hidden = slices.Clone(join.Taints), reg.Hidden || join.HiddenTaints
		maps.Copy(reg.Labels, join.Labels)
		reg.Hidden = reg.Hidden || !g.Merged() && !join.Starts
	} else if !g.Merged() {
		reg.Hidden = true // it joins in some way that is out of sight
	}
	if g.Managed != nil {
		maps.Copy(reg.Labels, g.Managed.Labels)
		for _, taint := range g.Managed.Taints {
			if !slices.Contains(reg.Taints, taint) {
				reg.Taints = append(reg.Taints, taint)
			}
		}
	}
	return reg, errors.Join(systemErr, problem.UnlessNotFound(launchErr))
}
