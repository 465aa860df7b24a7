package addon

import (
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

var explanations = map[string]struct{ why, advice string }{
	causeNoNodes:     {"it has no node to run on", "Scale up a node group that it can run on, or mend its node selector."},
	causeCapacity:    {"the nodes that it could run on are full or out of service", "Add a node, free room on one, or bring one back into service. A toleration would not help."},
	causeCrashLoop:   {"its pods are scheduled but do not stay up", "Read the events and the logs of its pods."},
	causeFargate:     {"its pods are not running on Fargate", "A pod goes to Fargate only if a profile selects it when it is made: see that one does, then restart the pods. Do not tolerate Fargate's taint."},
	causePermissions: {"it lacks a permission or a subscription", "Grant what EKS names, then update the add-on again."},
	causeConflict:    {"a change to it was refused, or clashes with one made by hand", "Move what was changed by hand into the add-on's configuration, or mend the webhook that refused it. Then update the add-on again."},
	causeUnknown:     {"", "Read the events of its pods. Scanning with --cluster-access shows more."},
}

// Degraded reports an unhealthy add-on whose cause is not a taint.
var Degraded = define("addon-degraded", true, func(s subject) (*check.LegacyFinding, error) {
	d, err := s.diagnose()
	others := slices.DeleteFunc(slices.Clone(s.Issues), func(i resource.Issue) bool { return i.Code == replicasIssue })
	switch {
	case len(others) > 0 && (d.cause == "" || d.cause == causeTaint || d.cause == causeUnknown):
		d = diagnosis{cause: causeOf(others[0]), confidence: finding.Confirmed}
	case !s.unhealthy() || d.cause == causeTaint:
		return nil, err
	case d.cause == "":
		d = diagnosis{cause: causeUnknown, confidence: finding.Confirmed}
	}
	explanation := explanations[d.cause]
	summary := "is " + s.Status + " because " + explanation.why + "."
	if d.cause == causeUnknown {
		summary = "is " + s.Status + ", for a cause that could not be told from here."
	}
	f := newFinding(d.cause, finding.High, d.confidence, summary, slices.Concat(d.evidence, quote(others))...)
	f.Fix.Summary = explanation.advice
	switch workloads, _ := s.workloads(); { // diagnose has met their problems
	case d.refused:
		f.Fix.Summary = "Fargate cannot run these pods: narrow the profile so that it does not select them, then restart them."
	case d.cause == causeFargate:
		words := []string{"kubectl", "--namespace", s.namespace(), "rollout", "restart"}
		for _, w := range workloads {
			if _, isKnown := known[s.Name]; isKnown && !w.daemonSet {
				words = append(words, "deployment/"+w.name)
				f.Fix.CLI = snippet.Shell(words...)
			}
		}
	case d.cause == causeCrashLoop || d.cause == causeUnknown:
		f.Fix.CLI = snippet.Shell("kubectl", "--namespace", s.namespace(), "get", "events", "--field-selector", "type=Warning")
	}
	return f, err
})

func causeOf(issue resource.Issue) string {
	switch issue.Code {
	case "AccessDenied":
		if strings.Contains(issue.Message, "webhook") { // EKS files some refusals by a webhook under this code
			return causeConflict
		}
		return causePermissions
	case "AddonPermissionFailure", "AddonSubscriptionNeeded":
		return causePermissions
	case "ConfigurationConflict", "AdmissionRequestDenied", "UnsupportedAddonModification":
		return causeConflict
	}
	return causeUnknown
}
