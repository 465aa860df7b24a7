package addon

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"

	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// firstMatch returns the toleration that Kubernetes applies to a taint, or nil.
func firstMatch(tolerations []corev1.Toleration, taint taint.Taint) *corev1.Toleration {
	asKubernetes := &corev1.Taint{Key: taint.Key, Value: taint.Value, Effect: corev1.TaintEffect(taint.Effect)}
	// Gt and Lt are behind an alpha gate, which EKS leaves off.
	i := slices.IndexFunc(tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(klog.Logger{}, asKubernetes, false) })
	if i < 0 {
		return nil
	}
	return &tolerations[i]
}

// blocking returns the taints that keep a pod off a node for good: those it does not tolerate, and NoExecute ones
// that it tolerates only for a time, since eviction goes by the first match.
func blocking(tolerations []corev1.Toleration, taints []taint.Taint) []taint.Taint {
	var found []taint.Taint
	for _, taint := range taints {
		if taint.Effect == string(corev1.TaintEffectPreferNoSchedule) {
			continue
		}
		if match := firstMatch(tolerations, taint); match == nil || match.TolerationSeconds != nil {
			found = append(found, taint)
		}
	}
	return found
}

// narrowest returns, for each taint, the toleration that matches it and nothing else.
func narrowest(taints []taint.Taint) []corev1.Toleration {
	tolerations := make([]corev1.Toleration, len(taints))
	for i, t := range taints {
		tolerations[i] = corev1.Toleration{Key: t.Key, Operator: corev1.TolerationOpEqual, Value: t.Value, Effect: corev1.TaintEffect(t.Effect)}
	}
	return tolerations
}

func listTaints(taints []taint.Taint) string {
	texts := make([]string, len(taints))
	for i, t := range taints {
		texts[i] = strings.TrimSuffix(t.String(), ":") // the scheduler names a taint without its effect
	}
	return strings.Join(texts, ", ")
}

// lifter names what should take a temporary taint off a node. It is empty for a lasting taint.
func lifter(taint taint.Taint) string {
	if strings.HasPrefix(taint.Key, nodes.HealthTaintPrefix) {
		return "the node's kubelet"
	}
	return lifters[taint.Key]
}

// lasting returns the taints that nothing is expected to lift.
func lasting(taints []taint.Taint) []taint.Taint {
	return slices.DeleteFunc(slices.Clone(taints), func(t taint.Taint) bool { return lifter(t) != "" })
}
