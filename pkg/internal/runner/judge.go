package runner

import (
	"cmp"
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// judge has run give each task its final pass, and gathers the passes into a result.
func judge(inv *inventory.Inventory, checks []*check.Check, run func([]*task)) job.Result {
	if inv.Source != nil {
		return judgeSource(inv, checks, run)
	}
	result := job.Result{Job: job.Job{Account: inv.Account, AccountName: inv.AccountName}, ObservedAt: inv.Now}
	if inv.Problem != nil {
		result.AddGap(finding.Gap{Account: inv.Account}, inv.Problem, checkIDs(tasksFor(checks, &inventory.Region{}))...)
	}
	for _, name := range inv.NotEnabled {
		result.Skipped = append(result.Skipped, finding.Skipped{Account: inv.Account, Region: name, Reason: "the region is not enabled in this account"})
	}

	tasks := make([][]*task, len(inv.Regions))
	var wg sync.WaitGroup
	for i, region := range inv.Regions {
		tasks[i] = tasksFor(checks, region)
		wg.Go(func() { run(tasks[i]) })
	}
	wg.Wait()
	// If every region is closed, it is the account that a policy shuts us out of, and nothing at all was seen.
	anyOpen := slices.ContainsFunc(inv.Regions, func(r *inventory.Region) bool { return !r.Closed })
	for i, region := range inv.Regions {
		if region.Closed && anyOpen && !inv.RegionsNamed {
			result.Skipped = append(result.Skipped, finding.Skipped{Account: inv.Account, Region: region.Name, Reason: "a service control policy closes the region"})
			continue
		}
		gather(&result, finding.Scanned{Account: inv.Account, Region: region.Name}, tasks[i])
	}
	result.Findings = slices.Clone(result.Findings) // without the room that appending left over
	return result
}

func judgeSource(inv *inventory.Inventory, checks []*check.Check, run func([]*task)) job.Result {
	source := inv.Source
	result := job.Result{Job: job.Job{Source: source.Location}, ObservedAt: inv.Now}
	if source.Kind == inventory.SourcePlan {
		result.Changed = changed(source)
	} else if source.Problem == nil {
		result.Managed = managed(source)
	}
	tasks := tasksFor(checks, nil)
	switch {
	case source.Ignored || len(tasks) == 0:
	case source.Problem != nil:
		result.AddGap(finding.Gap{Source: source.Location}, source.Problem, checkIDs(tasks)...)
	default:
		run(tasks)
		gather(&result, finding.Scanned{Source: source.Location}, tasks)
		for i, f := range result.Findings {
			if j := slices.IndexFunc(inv.Regions, func(r *inventory.Region) bool { return r.Account == f.Account }); j >= 0 {
				result.Findings[i].AccountName = inv.Regions[j].AccountName
			}
		}
	}
	return result
}

func managed(source *inventory.Source) map[string]string {
	addresses := map[string]string{}
	for _, r := range source.Resources {
		if arn := r.ARN(); arn != "" {
			addresses[arn] = r.Address
		}
	}
	return addresses
}

func changed(plan *inventory.Source) map[string]bool {
	changes := map[string]bool{}
	for _, r := range plan.Resources {
		changes[cmp.Or(r.ARN(), r.Address)] = r.Change != nil && !slices.Contains(r.Change.Actions, "no-op") && !slices.Contains(r.Change.Actions, "read")
	}
	return changes
}

// tasksFor pairs a region, or nil for the source, with the checks that judge one.
func tasksFor(checks []*check.Check, region *inventory.Region) []*task {
	var tasks []*task
	for _, c := range checks {
		if region != nil && c.Region != nil || region == nil && c.Source != nil {
			tasks = append(tasks, &task{check: c, region: region})
		}
	}
	return tasks
}

func checkIDs(tasks []*task) []string {
	ids := make([]string, len(tasks))
	for i, t := range tasks {
		ids[i] = t.check.ID
	}
	return ids
}

// gather adds the passes over one place to result.
func gather(result *job.Result, place finding.Scanned, tasks []*task) {
	place.Checks = make(map[string]int, len(tasks))
	for _, t := range tasks {
		for _, f := range t.pass.Findings {
			if f.Account == "" {
				f.Account, f.Region = locate(place, f.Resource)
			}
			f.AccountName, f.Source = result.Job.AccountName, cmp.Or(f.Source, place.Source)
			result.Findings = append(result.Findings, f)
		}
		for _, gap := range t.pass.Gaps {
			account, region := locate(place, gap.Resource)
			result.AddGap(finding.Gap{Account: account, Region: region, Source: place.Source, Resource: gap.Resource}, gap.Problem, t.check.ID)
		}
		for _, skipped := range t.pass.Skipped {
			if !slices.Contains(result.Skipped, skipped) {
				result.Skipped = append(result.Skipped, skipped)
			}
		}
		result.Coverage = append(result.Coverage, job.Coverage{Region: place.Region, Check: t.check.ID, Judged: t.pass.Judged, Complete: len(t.pass.Gaps) == 0})
		// A count of 0 says that there was nothing to judge, so a check that only met gaps gives none.
		if len(t.pass.Judged) > 0 || len(t.pass.Gaps) == 0 && !t.pass.Inapplicable {
			place.Checks[t.check.ID] = len(t.pass.Judged)
		}
	}
	if len(place.Checks) > 0 {
		result.Scanned = append(result.Scanned, place)
	}
}

// locate returns the account and region of a resource: those of the place or, in a source, of its ARN.
func locate(place finding.Scanned, resource string) (account, region string) {
	if place.Source == "" {
		return place.Account, place.Region
	}
	parsed, _ := arn.Parse(resource) // an address has neither
	return parsed.AccountID, parsed.Region
}
