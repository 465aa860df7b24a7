package addon

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
)

// suits reports whether a workload's selector, affinity and operating system allow a place, whatever its taints.
// A demand on an unknown label is taken as met.
func suits(p nodes.Node, w workload) bool {
	if p.Labels[corev1.LabelOSStable] == "windows" && w.selector[corev1.LabelOSStable] != "windows" ||
		w.affinity == nil && slices.Contains(w.notOn, p.Labels[nodes.ComputeTypeLabel]) {
		return false
	}
	if w.selector == nil && w.affinity == nil {
		return true
	}
	selector := maps.Clone(w.selector)
	maps.DeleteFunc(selector, func(key, _ string) bool { return p.MayHaveLabel(key) })
	affinity := w.affinity.DeepCopy()
	if affinity != nil && affinity.NodeAffinity != nil && affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		for _, term := range affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
			for i, requirement := range term.MatchExpressions {
				if p.MayHaveLabel(requirement.Key) { // an empty term would match nothing, so put in one that always holds
					term.MatchExpressions[i] = corev1.NodeSelectorRequirement{Key: requirement.Key, Operator: corev1.NodeSelectorOpDoesNotExist}
				}
			}
		}
	}
	// The scheduler too takes an affinity that does not parse as matching nothing.
	matches, _ := nodeaffinity.NewRequiredNodeAffinity(selector, affinity).Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: p.Labels}})
	return matches
}
