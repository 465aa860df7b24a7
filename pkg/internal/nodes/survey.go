package nodes

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

const (
	// ComputeTypeLabel is "fargate", "auto" or "hybrid" on such nodes, and is absent from all others.
	ComputeTypeLabel = "eks.amazonaws.com/compute-type"
	// HealthTaintPrefix starts the taints with which Kubernetes marks a node that is unwell.
	HealthTaintPrefix = "node.kubernetes.io/"

	nodegroupLabel    = "eks.amazonaws.com/nodegroup"
	capacityTypeLabel = "eks.amazonaws.com/capacityType"
)

// Node is a node as the scheduler sees it: a real one, or the one that stands for all of a group's.
type Node struct {
	// Name starts a sentence.
	Name   string
	Labels map[string]string
	Taints []taint.Taint
	// Real is set for a node that the cluster's API listed, whose labels are all known.
	Real bool
	// HiddenTaints is set when it may have more taints and labels than these.
	HiddenTaints bool
}

// MayHaveLabel reports whether the node may have a label that the EKS API does not show, such as its zone.
func (n Node) MayHaveLabel(key string) bool {
	if _, has := n.Labels[key]; has || n.Real || key == ComputeTypeLabel || key == nodegroupLabel {
		return false
	}
	domain, _, _ := strings.Cut(key, "/")
	return n.HiddenTaints || strings.HasSuffix(domain, "kubernetes.io") && domain != "node-role.kubernetes.io" ||
		strings.HasSuffix(domain, "k8s.aws") || domain == "eks.amazonaws.com"
}

// Schedulable is every node of a cluster that could take a pod.
type Schedulable struct {
	Nodes []Node
	// Real is set when they are the nodes that the cluster's API listed.
	Real bool
	// OutOfSight says, in sentences, what else could take a pod.
	OutOfSight []string
	// Err is what could not be read of the EKS API's view. The failure of the cluster's own API is not part of it.
	Err error
}

// ListSchedulable finds a cluster's nodes: from its own API if that may be and can be read, and otherwise from the EKS API.
func ListSchedulable(r inventory.Reader, c *resource.Cluster) Schedulable {
	live, liveErr := resource.KubeNodes.Get(r, c.Name)
	if liveErr == nil {
		return Schedulable{Nodes: realNodes(live), Real: true}
	}
	groups, groupsErr := Groups(r, c)
	pools, poolsErr := Pools(r, c)
	t := Schedulable{Err: errors.Join(groupsErr, poolsErr), Nodes: autoModeNodes(c)}
	for _, g := range groups {
		if g.Size() > 0 {
			p, err := groupNode(g)
			t.Nodes, t.Err = append(t.Nodes, p), errors.Join(t.Err, err)
		}
	}
	note := func(applies bool, text string) {
		if applies {
			t.OutOfSight = append(t.OutOfSight, text)
		}
	}
	note(len(pools) > 0, "Karpenter runs nodes here whose taints are out of sight: --cluster-access reads them.")
	note(c.AutoMode, "Auto Mode may have custom node pools, which are out of sight.")
	note(c.HybridNodes, "The cluster may have hybrid nodes, which are out of sight.")
	note(groupsErr != nil || poolsErr != nil, "Not all of the cluster's nodes could be listed.")
	return t
}

// Unreachable returns why the API of a cluster that may be read could not be. Going without access is no problem.
func Unreachable(r inventory.Reader, c *resource.Cluster) error {
	_, err := resource.KubeNodes.Get(r, c.Name)
	return problem.Unless(problem.ErrNotAllowed, err)
}

func groupNode(g Group) (Node, error) {
	reg, err := g.Registration()
	labels := reg.Labels
	labels[corev1.LabelOSStable] = "linux"
	if reg.OS == Windows {
		labels[corev1.LabelOSStable] = "windows"
	}
	if g.Merged() || reg.Image != nil {
		labels[corev1.LabelArchStable] = "amd64"
		if g.Merged() && strings.Contains(g.Managed.AMIType, "ARM_64") || reg.Image != nil && reg.Image.Architecture == "arm64" {
			labels[corev1.LabelArchStable] = "arm64"
		}
	}
	if m := g.Managed; m != nil {
		labels[nodegroupLabel], labels[capacityTypeLabel] = m.Name, m.CapacityType
		if len(m.InstanceTypes) == 1 {
			labels[corev1.LabelInstanceTypeStable] = m.InstanceTypes[0]
		}
	}
	return Node{Name: g.String(), Labels: labels, Taints: reg.Taints, HiddenTaints: reg.Hidden}, err
}

func autoModeNodes(c *resource.Cluster) []Node {
	var places []Node
	for _, pool := range c.AutoModePools {
		p := Node{Name: "Auto Mode pool " + pool, Labels: map[string]string{ComputeTypeLabel: "auto", corev1.LabelOSStable: "linux", "karpenter.sh/nodepool": pool}}
		if pool == "system" {
			p.Taints = []taint.Taint{{Key: "CriticalAddonsOnly", Effect: string(corev1.TaintEffectNoSchedule)}}
		}
		if c.AutoMode {
			places = append(places, p)
		}
	}
	return places
}

// realNodes leaves out Fargate's nodes, each made for one pod, and those that are cordoned or unwell.
func realNodes(live []resource.KubeNode) []Node {
	var places []Node
	for _, n := range live {
		unwell := slices.ContainsFunc(n.Taints, func(t taint.Taint) bool { return strings.HasPrefix(t.Key, HealthTaintPrefix) })
		if n.Cordoned || unwell || n.Labels[ComputeTypeLabel] == "fargate" {
			continue
		}
		name := "Node " + n.Name
		if group := cmp.Or(n.Labels[nodegroupLabel], n.Labels["karpenter.sh/nodepool"]); group != "" {
			name = "A node of " + group
		}
		places = append(places, Node{Name: name, Labels: n.Labels, Taints: n.Taints, Real: true})
	}
	return places
}
