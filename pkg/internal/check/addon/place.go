package addon

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

const (
	computeTypeLabel  = "eks.amazonaws.com/compute-type"
	nodegroupLabel    = "eks.amazonaws.com/nodegroup"
	capacityTypeLabel = "eks.amazonaws.com/capacityType"
)

// place is somewhere a pod could run: a group of like nodes, or one node of a cluster that could be read.
type place struct {
	name   string
	labels map[string]string
	taints []inventory.Taint
	// seen is set for a real node, whose labels are all known.
	seen bool
	// hidden is set when it may have more taints than these.
	hidden bool
}

// terrain is every place in a cluster.
type terrain struct {
	places []place
	// seen is set when the places are the nodes that the cluster's API listed.
	seen bool
	// unseen says, in sentences, what else could take a pod.
	unseen []string
	// err is what could not be read.
	err error
}

// survey finds a cluster's places: from its own API if that may be and can be read, and otherwise from the EKS API.
func survey(r inventory.Reader, c *inventory.Cluster) terrain {
	live, liveErr := inventory.KubeNodes.Get(r, c.Name)
	if liveErr == nil {
		return terrain{places: livePlaces(live), seen: true}
	}
	groups, groupsErr := nodes.Groups(r, c)
	pools, poolsErr := nodes.Pools(r, c)
	t := terrain{err: errors.Join(groupsErr, poolsErr), places: autoModePlaces(c)}
	for _, g := range groups {
		if g.Size() > 0 {
			p, err := groupPlace(g)
			t.places, t.err = append(t.places, p), errors.Join(t.err, err)
		}
	}
	note := func(applies bool, text string) {
		if applies {
			t.unseen = append(t.unseen, text)
		}
	}
	note(len(pools) > 0, "Karpenter runs nodes here whose taints are out of sight: --cluster-access reads them.")
	note(c.AutoMode, "Auto Mode may have custom node pools, which are out of sight.")
	note(c.HybridNodes, "The cluster may have hybrid nodes, which are out of sight.")
	note(groupsErr != nil || poolsErr != nil, "Not all of the cluster's nodes could be listed.")
	return t
}

// kubeProblem returns why a cluster that may be read could not be. Going without access is no problem.
func kubeProblem(r inventory.Reader, c *inventory.Cluster) error {
	_, err := inventory.KubeNodes.Get(r, c.Name)
	return check.UnlessNotFound(err)
}

func groupPlace(g nodes.Group) (place, error) {
	reg, err := g.Registration()
	labels := reg.Labels
	labels[corev1.LabelOSStable] = "linux"
	if reg.OS == nodes.Windows {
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
	return place{name: g.String(), labels: labels, taints: reg.Taints, hidden: reg.Hidden}, err
}

func autoModePlaces(c *inventory.Cluster) []place {
	var places []place
	for _, pool := range c.AutoModePools {
		p := place{name: "Auto Mode pool " + pool, labels: map[string]string{computeTypeLabel: "auto", corev1.LabelOSStable: "linux", "karpenter.sh/nodepool": pool}}
		if pool == "system" {
			p.taints = []inventory.Taint{{Key: criticalOnly.Key, Effect: string(corev1.TaintEffectNoSchedule)}}
		}
		if c.AutoMode {
			places = append(places, p)
		}
	}
	return places
}

// livePlaces leaves out Fargate's nodes, each made for one pod, and those that are cordoned or unwell.
func livePlaces(live []inventory.KubeNode) []place {
	var places []place
	for _, n := range live {
		unwell := slices.ContainsFunc(n.Taints, func(t inventory.Taint) bool { return strings.HasPrefix(t.Key, nodeHealthPrefix) })
		if n.Cordoned || unwell || n.Labels[computeTypeLabel] == "fargate" {
			continue
		}
		name := "Node " + n.Name
		if group := cmp.Or(n.Labels[nodegroupLabel], n.Labels["karpenter.sh/nodepool"]); group != "" {
			name = "A node of " + group
		}
		places = append(places, place{name: name, labels: n.Labels, taints: n.Taints, seen: true})
	}
	return places
}

// unknown reports whether a node of this place may have a label that the EKS API does not show, such as its zone.
func (p place) unknown(key string) bool {
	if _, has := p.labels[key]; has || p.seen || key == computeTypeLabel || key == nodegroupLabel {
		return false
	}
	domain, _, _ := strings.Cut(key, "/")
	return p.hidden || strings.HasSuffix(domain, "kubernetes.io") && domain != "node-role.kubernetes.io" ||
		strings.HasSuffix(domain, "k8s.aws") || domain == "eks.amazonaws.com"
}

// suits reports whether a workload's selector, affinity and operating system allow a place, whatever its taints.
// A demand on an unknown label is taken as met.
func (p place) suits(w workload) bool {
	if p.labels[corev1.LabelOSStable] == "windows" && w.selector[corev1.LabelOSStable] != "windows" ||
		w.affinity == nil && slices.Contains(w.notOn, p.labels[computeTypeLabel]) {
		return false
	}
	if w.selector == nil && w.affinity == nil {
		return true
	}
	selector := maps.Clone(w.selector)
	maps.DeleteFunc(selector, func(key, _ string) bool { return p.unknown(key) })
	affinity := w.affinity.DeepCopy()
	if affinity != nil && affinity.NodeAffinity != nil && affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		for _, term := range affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
			for i, requirement := range term.MatchExpressions {
				if p.unknown(requirement.Key) { // an empty term would match nothing, so put in one that always holds
					term.MatchExpressions[i] = corev1.NodeSelectorRequirement{Key: requirement.Key, Operator: corev1.NodeSelectorOpDoesNotExist}
				}
			}
		}
	}
	// The scheduler too takes an affinity that does not parse as matching nothing.
	matches, _ := nodeaffinity.NewRequiredNodeAffinity(selector, affinity).Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: p.labels}})
	return matches
}
