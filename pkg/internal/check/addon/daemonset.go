package addon

import (
	"errors"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
)

// DaemonSetGap finds nodes that an add-on's DaemonSet skips. Kubernetes makes no pod for them, so nothing else shows it.
var DaemonSetGap = define("addon-daemonset-gap", true, func(s subject) (*check.LegacyFinding, error) {
	if _, isKnown := known[s.Name]; !isKnown { // a schema does not say which workloads are DaemonSets
		return nil, nil
	}
	workloads, err := s.workloads()
	var skipped []block
	for _, w := range workloads {
		if w.daemonSet && !w.toleratesEverything() {
			t := s.terrain()
			err = errors.Join(err, t.Err)
			skipped = append(skipped, slices.DeleteFunc(lastingOnly(blocks(w, t.Nodes)), func(b block) bool { return len(b.taints) == 0 })...)
		}
	}
	if len(skipped) == 0 {
		return nil, err
	}
	f := newFinding("missing-toleration", finding.Medium, finding.Likely, "does not run on nodes with the taint "+listTaints(taintsOf(skipped))+".", describeBlocks(skipped)...)
	switch {
	case !slices.ContainsFunc(skipped, func(b block) bool { return !b.workload.unsure }):
		f.Severity, f.Confidence = finding.Low, finding.Possible
		f.Evidence = append(f.Evidence, "This add-on's default tolerations are not known for sure.")
	case s.terrain().Real:
		f.Confidence = finding.Confirmed
	}
	if s.Name == "vpc-cni" {
		f.Severity = finding.High // a node without it never becomes ready
	}
	return f, errors.Join(err, s.tolerate(f, skipped))
})
