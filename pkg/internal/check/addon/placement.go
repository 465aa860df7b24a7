package addon

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/globs"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// block is a workload, a place, and the taints that keep the one from the other.
type block struct {
	workload workload
	place    nodes.Node
	taints   []taint.Taint
}

// blocks returns a block for each place that suits a workload. An open place's has no taints.
func blocks(w workload, places []nodes.Node) []block {
	var all []block
	for _, p := range places {
		if suits(p, w) {
			all = append(all, block{w, p, blocking(w.effective, p.Taints)})
		}
	}
	return all
}

// lastingOnly drops the taints that an agent should lift. They stay on a group long after they have left its nodes.
func lastingOnly(all []block) []block {
	for i := range all {
		all[i].taints = lasting(all[i].taints)
	}
	return all
}

// easiest returns the place that takes the least to open: an open one, else one held only by temporary taints,
// else the one with the fewest. Costly accelerator nodes come last.
func easiest(all []block) block {
	cost := func(b block) int {
		total := len(b.taints)
		for _, t := range lasting(b.taints) {
			total += 100
			if text := strings.ToLower(t.String()); strings.Contains(text, "gpu") || strings.Contains(text, "neuron") {
				total += 10_000
			}
		}
		return total
	}
	return slices.MinFunc(all, func(a, b block) int { return cmp.Or(cost(a)-cost(b), cmp.Compare(a.place.Name, b.place.Name)) })
}

func (b block) String() string {
	verb := "does not tolerate"
	if !slices.ContainsFunc(b.taints, func(t taint.Taint) bool { return firstMatch(b.workload.effective, t) == nil }) {
		verb = "tolerates only for a time, and is then evicted"
	}
	return b.place.Name + " has the taint " + listTaints(b.taints) + ", which " + b.workload.String() + " " + verb + "."
}

// describeBlocks gives each distinct block as evidence.
func describeBlocks(all []block) []string {
	var evidence []string
	for _, b := range all {
		evidence = append(evidence, b.String())
	}
	return slices.Compact(slices.Sorted(slices.Values(evidence)))
}

// fargateProfile returns the profile that takes a workload's pods, or "". It is not sure where the profile
// selects by labels and the pod's are not known.
func (s subject) fargateProfile(w workload) (name string, sure bool, err error) {
	profiles, err := resource.ListFargateProfiles(s.region, s.cluster)
	for _, profile := range profiles {
		for _, selector := range profile.Selectors {
			if w.daemonSet || !globs.New(selector.Namespace).Match(s.namespace()) {
				continue
			}
			matches := true
			for key, pattern := range selector.Labels {
				value, has := w.podLabels[key]
				matches = matches && has && globs.New(pattern).Match(value)
			}
			if matches {
				return profile.Name, true, err
			}
			if w.podLabels == nil {
				name = profile.Name
			}
		}
	}
	return name, false, err
}
