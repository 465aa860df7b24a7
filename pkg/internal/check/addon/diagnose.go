package addon

import (
	"errors"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

const replicasIssue = "InsufficientNumberOfReplicas"

// The causes of addon-degraded, and causeTaint, which is addon-untolerated-taint's to report.
const (
	causeTaint       = "taint"
	causeNoNodes     = "no-nodes"
	causeCapacity    = "capacity"
	causeCrashLoop   = "crash-loop"
	causeFargate     = "fargate"
	causePermissions = "permissions"
	causeConflict    = "conflict"
	causeUnknown     = "unknown"
)

// diagnosis says why an add-on lacks pods. Its cause is empty if it lacks none.
type diagnosis struct {
	cause      string
	confidence finding.Confidence
	evidence   []string
	// blocks holds, for causeTaint, the easiest place for each workload that has none.
	blocks []block
	// refused is set for causeFargate when Fargate turned the pod down.
	refused bool
}

// outlook is what scheduling each of an add-on's Deployments comes to.
type outlook struct {
	deployments []workload
	// stuck holds the easiest place of each that taints keep from every place, and barred every such place.
	stuck, barred []block
	// homeless names those that no place suits, and profile is a Fargate profile that takes one.
	homeless []string
	profile  string
	// doubts says why a taint verdict cannot be sure.
	doubts []string
}

func (s subject) outlook(workloads []workload, filter func([]block) []block) (o outlook, problems error) {
	for _, w := range workloads {
		if w.daemonSet {
			continue
		}
		t := s.terrain()
		o.deployments = append(o.deployments, w)
		all := filter(blocks(w, t.Nodes))
		open := len(all) > 0 && len(easiest(all).taints) == 0
		if open && !s.unhealthy() {
			continue
		}
		if t.Err != nil && !s.unhealthy() { // nothing is claimed of a running add-on unless every place is known
			problems = t.Err
			continue
		}
		profile, sure, err := s.fargateProfile(w)
		problems, o.doubts = errors.Join(problems, t.Err, err), append(o.doubts, t.OutOfSight...)
		switch {
		case sure:
			o.profile = profile
		case open:
		case len(all) == 0:
			o.homeless = append(o.homeless, w.name)
		default:
			o.stuck, o.barred = append(o.stuck, easiest(all)), append(o.barred, all...)
			if profile != "" {
				o.doubts = append(o.doubts, "Fargate profile "+profile+" may select its pods by their labels.")
			}
		}
	}
	o.doubts = slices.Compact(slices.Sorted(slices.Values(o.doubts)))
	return o, problems
}

// diagnose weighs what EKS and the scheduler say against our own scheduling of the add-on.
func (s subject) diagnose() (diagnosis, error) {
	issues := slices.DeleteFunc(slices.Clone(s.Issues), func(i resource.Issue) bool { return i.Code != replicasIssue })
	if !s.unhealthy() || len(issues) == 0 && (len(s.Issues) > 0 || s.Status == "DELETE_FAILED") {
		return diagnosis{}, nil
	}
	d := diagnosis{confidence: finding.Confirmed, evidence: quote(issues)}
	var messages []string
	for _, issue := range issues {
		messages = append(messages, issue.Message)
	}
	workloads, err := s.workloads()
	for _, w := range workloads {
		for _, message := range w.unscheduled {
			messages, d.evidence = append(messages, message), append(d.evidence, "The scheduler says of "+w.name+": "+message)
		}
	}
	said := readReasons(messages)
	switch {
	case said.crashing:
		d.cause = causeCrashLoop
	case said.fargate:
		d.cause, d.refused = causeFargate, true
	case said.full: // tainted nodes may be named too, but others would have done
		d.cause = causeCapacity
	}
	if d.cause != "" {
		return d, nil
	}
	if workloads == nil && err != nil {
		d.evidence = append(d.evidence, "Its tolerations could not be checked: "+problem.From(err).Detail+".")
		err = unlessUndecided(err)
	}
	o, outlookErr := s.outlook(workloads, func(all []block) []block { return all })
	s.conclude(&d, said, o)
	return d, errors.Join(err, outlookErr)
}

func (s subject) conclude(d *diagnosis, said reasons, o outlook) {
	t := s.terrain()
	if !t.Real {
		d.confidence = finding.Likely
	}
	switch {
	case o.profile != "":
		d.cause, d.evidence = causeFargate, append(d.evidence, "Fargate profile "+o.profile+" selects its pods.")
	case said.noNodes:
		d.cause, d.confidence = causeNoNodes, finding.Confirmed
	case len(o.stuck) > 0:
		d.cause, d.blocks, d.evidence = causeTaint, o.stuck, append(d.evidence, describeBlocks(o.barred)...)
		if said.tainted {
			d.confidence = finding.Confirmed
		} else if slices.ContainsFunc(o.stuck, func(b block) bool { return b.workload.unsure }) {
			d.confidence, d.evidence = finding.Possible, append(d.evidence, "This add-on's default tolerations are not known for sure.")
		}
	case said.tainted && !said.cordoned && !said.mismatched && !t.Real && len(o.deployments) > 0:
		blameUnseenTaint(d, said, o.deployments)
	case said.cordoned:
		d.cause, d.confidence = causeCapacity, finding.Confirmed
	case said.fargateNodes && len(t.Nodes) == 0:
		d.cause, d.evidence = causeFargate, append(d.evidence, "The cluster has only Fargate nodes, and no profile selects these pods.")
	case len(o.doubts) > 0:
		d.cause = causeUnknown
	case len(t.Nodes) == 0:
		d.cause, d.evidence = causeNoNodes, append(d.evidence, "The cluster has no node that can take a pod.")
	case len(o.homeless) > 0:
		d.cause, d.evidence = causeNoNodes, append(d.evidence, "No node suits the node selector, affinity or operating system of "+o.homeless[0]+".")
	default:
		d.cause = causeUnknown
	}
	if d.cause == causeUnknown {
		d.confidence = finding.Confirmed // that it is unhealthy is all that is claimed
	}
	if len(o.doubts) > 0 && (d.cause == causeTaint || d.cause == causeUnknown) {
		d.evidence = append(d.evidence, o.doubts...)
		if d.cause == causeTaint {
			d.confidence = finding.Possible
		}
	}
}

// blameUnseenTaint takes the scheduler's word that only taints are in the way, though the EKS API shows none that is.
func blameUnseenTaint(d *diagnosis, said reasons, deployments []workload) {
	d.cause, d.confidence = causeTaint, finding.Confirmed
	d.evidence = append(d.evidence, "No group shows such a taint, so it was set on the nodes themselves: --cluster-access reads them.")
	for _, w := range deployments {
		b := block{workload: w, place: nodes.Node{Name: "A node", HiddenTaints: true}}
		var all []block
		for _, t := range blocking(w.effective, said.taints) { // each is that of some node, and one node is enough
			b.taints = []taint.Taint{t}
			all = append(all, b)
		}
		if all != nil {
			d.blocks = append(d.blocks, easiest(all))
		}
	}
	if d.blocks == nil {
		d.confidence = finding.Possible
	}
}

// unlessUndecided drops the lack of a usable schema, which a finding states, but keeps a failed call as the gap it is.
func unlessUndecided(err error) error {
	if p, ok := errors.AsType[*problem.Problem](err); ok && p.Reason == finding.Undecided && p.Call == "" {
		return nil
	}
	return err
}
