// Package addon checks EKS add-ons: why one is stuck, and the configuration that frees it.
package addon

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// subject is an add-on in its cluster.
type subject struct {
	*resource.Addon
	region  inventory.Reader
	cluster *resource.Cluster
	// terrain is surveyed only when a verdict needs it, and once for all of a cluster's add-ons.
	terrain func() nodes.Schedulable
}

// A judge returns nil for an add-on with nothing wrong. It may return both a finding and what it could not look at.
type judge func(subject) (*check.LegacyFinding, error)

// define makes a check of each add-on. One that schedules also reads the cluster's API, where that is allowed.
func define(id string, schedules bool, judge judge) *check.Check {
	return &check.Check{ID: id, Urgent: id == "addon-untolerated-taint" || id == "addon-degraded", Region: func(p *check.Pass, r inventory.Reader) {
		for _, c := range p.Clusters(r) {
			addons, err := resource.ListAddons(r, c)
			p.Gap(c.ARN, err)
			var unreachable error
			if schedules && len(addons) > 0 {
				unreachable = nodes.Unreachable(r, c)
				p.Gap(c.ARN, unreachable)
			}
			terrain := sync.OnceValue(func() nodes.Schedulable { return nodes.ListSchedulable(r, c) })
			for _, a := range addons {
				if a.Status == "DELETING" {
					continue
				}
				f, err := judge(subject{a, r, c, terrain})
				if f != nil {
					f.Resource, f.Summary = a.ARN, "Add-on "+a.Name+" of cluster "+c.Name+" "+f.Summary
					p.Report(*f)
				}
				if unreachable != nil { // the fallback must not resolve what only the cluster's own API showed
					p.Gap(a.ARN, err)
					continue
				}
				p.Done(a.ARN, err)
			}
		}
	}}
}

func newFinding(cause string, severity finding.Severity, confidence finding.Confidence, summary string, evidence ...string) *check.LegacyFinding {
	return &check.LegacyFinding{Finding: finding.Finding{Cause: cause, Severity: severity, Confidence: confidence, Summary: summary, Evidence: evidence}}
}

var errUnparsable = &problem.Problem{Reason: finding.Unreadable, Detail: "the add-on's configuration is neither a JSON nor a YAML object"}

// unhealthy goes by the issues under every status: pods that never start also end in CREATE_FAILED.
func (s subject) unhealthy() bool {
	return len(s.Issues) > 0 || s.Status == "DEGRADED" || strings.HasSuffix(s.Status, "_FAILED")
}

func (s subject) namespace() string {
	return cmp.Or(s.Namespace, known[s.Name].namespace, "kube-system")
}

// workloads returns the add-on's workloads: as the cluster shows them where it can be read, and otherwise as configured.
func (s subject) workloads() ([]workload, error) {
	specs, err := specsOf(s.region, s.Name, s.Version)
	if s.Configuration.Unparsable {
		return nil, errUnparsable
	}
	workloads := resolve(specs, s.Configuration.Scheduling)
	if _, nodesErr := resource.KubeNodes.Get(s.region, s.cluster.Name); nodesErr != nil {
		return workloads, err
	}
	live, liveErr := resource.KubeWorkloads.Get(s.region, s.cluster.Name, s.namespace())
	for i := range workloads {
		if j := slices.IndexFunc(live, func(l resource.KubeWorkload) bool { return l.Name == workloads[i].name }); j >= 0 {
			workloads[i].seenAs(live[j], s.Configuration.Scheduling)
		}
	}
	return workloads, errors.Join(err, problem.UnlessNotFound(liveErr))
}

// quote gives health issues as evidence.
func quote(issues []resource.Issue) []string {
	evidence := make([]string, len(issues))
	for i, issue := range issues {
		evidence[i] = strings.TrimSuffix("EKS reports "+issue.Code+": "+issue.Message, ": ")
	}
	return evidence
}
