package addon

import (
	"errors"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// UntoleratedTaint finds add-ons with a Deployment that taints keep off every node.
var UntoleratedTaint = define("addon-untolerated-taint", true, func(s subject) (*check.LegacyFinding, error) {
	d, err := s.diagnose()
	switch d.cause {
	case "":
		return s.cannotBeRescheduled()
	case causeTaint:
		f, fixErr := s.stuck(d)
		return f, errors.Join(err, fixErr)
	}
	return nil, err
})

func (s subject) stuck(d diagnosis) (*check.LegacyFinding, error) {
	f := newFinding("missing-toleration", finding.High, d.confidence, "is "+s.Status+" because taints keep it off every node that it could run on.", d.evidence...)
	if s.Name == "coredns" && d.confidence != finding.Possible {
		f.Severity = finding.Critical // nothing in the cluster resolves a name
	}
	if d.blocks == nil {
		f.Fix.Summary = "Find the taint with `kubectl describe nodes`, or scan with --cluster-access. Then `driftwatch addon fix` prints the configuration."
		return f, nil
	}
	err := s.tolerate(f, d.blocks)
	taints := taintsOf(d.blocks)
	i := slices.IndexFunc(taints, func(t taint.Taint) bool { return lifter(t) != "" })
	if i < 0 {
		return f, err
	}
	first := "First look at " + lifter(taints[i]) + ", which should lift the taint " + taints[i].Key + ". "
	if len(lasting(taints)) == 0 {
		f.Cause, first = "startup-taint", first+"Tolerating it starts pods on nodes that are not ready for them, so this is only a fallback: "
	}
	f.Fix.Summary = first + f.Fix.Summary
	if f.SafeFix != nil {
		f.SafeFix.Summary = first + f.SafeFix.Summary
	}
	return f, err
}

// cannotBeRescheduled finds an add-on that runs now only because a NoSchedule taint leaves running pods alone.
func (s subject) cannotBeRescheduled() (*check.LegacyFinding, error) {
	if _, isKnown := known[s.Name]; !isKnown { // that it runs says more than a stranger's schema does
		return nil, nil
	}
	workloads, err := s.workloads()
	o, outlookErr := s.outlook(slices.DeleteFunc(workloads, func(w workload) bool { return w.unsure }), lastingOnly)
	if err = errors.Join(err, outlookErr); err != nil || len(o.stuck) == 0 || len(o.doubts) > 0 {
		return nil, err
	}
	f := newFinding("missing-toleration", finding.Low, finding.Possible, "runs now, but taints would keep a new pod off every node.", describeBlocks(o.barred)...)
	if s.terrain().Real {
		f.Confidence = finding.Confirmed
	}
	return f, s.tolerate(f, o.stuck)
}
