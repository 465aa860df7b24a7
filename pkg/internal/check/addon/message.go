package addon

import (
	"regexp"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// reasons is what health messages, and the scheduler's words inside them, say.
type reasons struct {
	crashing, noNodes bool
	// fargate is set when Fargate refused the pod, and fargateNodes when its nodes were among those that would not do.
	fargate, fargateNodes bool
	// full is set when some node got past the taint filter, and then had no room.
	full bool
	// cordoned and mismatched are about nodes that would not do whatever their taints.
	cordoned, mismatched bool
	// tainted is set for every wording about taints. Only some wordings name one, and none gives its effect.
	tainted bool
	taints  []taint.Taint
}

var (
	anyTaint   = regexp.MustCompile(`had (untolerated )?taint`)
	namedTaint = regexp.MustCompile(`had (?:untolerated )?taint \{([^:{}\s]+): ?([^{}\s]*)\}`)
	noRoom     = regexp.MustCompile(`Too many pods|Insufficient [a-z]|free ports|anti-affinity|topology spread|exceed max volume count`)
	notRunning = regexp.MustCompile(`CrashLoopBackOff|waiting containers`)
)

func readReasons(messages []string) reasons {
	var r reasons
	for _, message := range messages {
		message, _, _ = strings.Cut(message, "preemption:") // what follows repeats the counts
		says := func(text string) bool { return strings.Contains(message, text) }
		r.crashing = r.crashing || notRunning.MatchString(message)
		r.noNodes = r.noNodes || says("no nodes available")
		r.fargate = r.fargate || says("on Fargate")
		r.full = r.full || noRoom.MatchString(message)
		r.cordoned = r.cordoned || says("were unschedulable")
		r.mismatched = r.mismatched || says("node affinity") || says("node selector")

		named := namedTaint.FindAllStringSubmatch(message, -1)
		r.tainted = r.tainted || len(anyTaint.FindAllString(message, -1)) > len(named)
		for _, match := range named {
			switch taint := (taint.Taint{Key: match[1], Value: match[2]}); {
			case taint.Key == nodes.ComputeTypeLabel: // each Fargate node has it, and holds one pod only
				r.fargateNodes = true
			case strings.HasPrefix(taint.Key, nodes.HealthTaintPrefix):
				r.cordoned = true
			case !slices.Contains(r.taints, taint):
				r.tainted, r.taints = true, append(r.taints, taint)
			}
		}
	}
	return r
}
