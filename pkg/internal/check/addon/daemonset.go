package addon

import (
	_ "embed"
	"errors"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

//go:embed addon-daemonset-gap.md
var daemonSetGapDoc string

// DaemonSetGap finds nodes that an add-on's DaemonSet skips. Kubernetes makes no pod for them, so nothing else shows it.
var DaemonSetGap = &check.Check{
	ID:     "addon-daemonset-gap",
	Doc:    daemonSetGapDoc,
	Region: eachAddon(withFallback(judgeDaemonSets)),
}

func judgeDaemonSets(s subject) (*check.Finding, error) {
	if !isKnown(s.Name) {
		return nil, problem.Skip("it is not known whether add-on " + s.Name + " has a DaemonSet, since a schema does not say")
	}
	workloads, err := s.workloads()
	daemonSets := filter(workloads, func(w workload) bool { return w.daemonSet && !w.toleratesEveryTaint() })
	if len(daemonSets) == 0 {
		return nil, err
	}
	cluster := s.nodes()
	if err != nil {
		return nil, errors.Join(err, cluster.Err)
	}
	started := withoutTemporaryTaints(s.trustedNodes())
	var candidates []candidate
	for _, w := range daemonSets {
		candidates = append(candidates, candidatesFor(w, started)...)
	}
	if missed := filter(candidates, candidate.isInfeasible); len(missed) > 0 {
		f := s.missedNodesFinding(missed)
		return f, errors.Join(cluster.Err, s.addTolerationFix(f, missed))
	}
	if cluster.Err != nil {
		return nil, cluster.Err
	}
	doubts := slices.Clone(cluster.OutOfSight)
	for _, c := range candidates {
		if c.node.HiddenTaints {
			doubts = append(doubts, c.node.Name+" may get taints from user data that cannot be read.")
		}
	}
	if len(doubts) > 0 {
		s.skipOutOfSight(distinct(doubts))
	}
	return nil, nil
}

func (s subject) missedNodesFinding(missed []candidate) *check.Finding {
	f := &check.Finding{
		Cause:      causeMissingToleration,
		Severity:   finding.Medium,
		Confidence: finding.Likely,
		Summary:    "does not run on nodes with the taint " + listTaints(untoleratedIn(missed)) + ".",
		Evidence:   describeCandidates(missed),
	}
	sureOfAny := slices.ContainsFunc(missed, func(c candidate) bool { return !c.workload.unsure })
	switch {
	case !sureOfAny:
		f.Severity = finding.Low
		f.Confidence = finding.Possible
		f.Evidence = append(f.Evidence, unsureOfDefaults)
	case s.nodes().Real:
		f.Confidence = finding.Confirmed
	}
	if s.Name == "vpc-cni" {
		f.Severity = finding.High // a node without it never becomes ready
	}
	return f
}
