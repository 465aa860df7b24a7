// Package runner runs jobs: it lets checks ask for what they need, has it collected, and gathers the result.
package runner

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/collect"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// jobsAtOnce bounds the memory and the connections of a scan in one process.
const jobsAtOnce = 16

// Runner runs the jobs of one run. What is the same for all of them is fetched once.
type Runner struct {
	Session *awsx.Session
	Config  *config.Config
	Checks  []*check.Check
	// Accounts holds the accounts in scope. A source's resources are looked up in no other.
	Accounts job.Accounts

	shared collect.Shared
}

// New returns the runner of one run.
func New(session *awsx.Session, cfg *config.Config, checks []*check.Check) *Runner {
	return &Runner{Session: session, Config: cfg, Checks: checks, shared: collect.Shared{ClusterAccess: cfg.ClusterAccess}}
}

// Consult calls ask on a region, as often as it takes for all that it reads to have been fetched.
func (r *Runner) Consult(ctx context.Context, account, region string, ask func(inventory.Reader)) {
	inv := &inventory.Inventory{}
	question := &check.Check{Region: func(_ *check.Pass, region inventory.Reader) { ask(region) }}
	r.settle(ctx, inv, []*task{{check: question, region: inv.Region(r.Session.Partition, account, region)}})
}

// RunAll runs jobs concurrently, and calls done after each, one call at a time.
func (r *Runner) RunAll(ctx context.Context, jobs []job.Job, done func(job.Result, *inventory.Inventory)) {
	var group errgroup.Group
	var mu sync.Mutex
	group.SetLimit(jobsAtOnce)
	for _, j := range jobs {
		group.Go(func() error {
			result, inv := r.Run(ctx, j)
			mu.Lock()
			defer mu.Unlock()
			done(result, inv)
			return nil
		})
	}
	_ = group.Wait() // a job does not fail: it has gaps
}

// Run runs one job. Whatever fails, or is unfinished when ctx ends, is a gap in the result.
func (r *Runner) Run(ctx context.Context, j job.Job) (job.Result, *inventory.Inventory) {
	inv := &inventory.Inventory{
		Now: time.Now().UTC(), Account: j.Account, AccountName: j.AccountName, HasTerraform: len(r.Config.Sources) > 0,
	}
	if j.Source != "" {
		inv.Source = r.readSource(ctx, j)
		r.reach(inv)
	} else {
		r.chooseRegions(ctx, inv)
	}
	result := judge(inv, r.Checks, func(tasks []*task) { r.settle(ctx, inv, tasks) })
	result.Job = j
	return result, inv
}

// Judge judges a saved inventory, with no AWS call. What a check needs and the inventory lacks is a gap.
func Judge(inv *inventory.Inventory, checks []*check.Check) job.Result {
	return judge(inv, checks, func(tasks []*task) {
		for _, t := range tasks {
			t.pass = check.Run(t.check, inv, t.region)
		}
	})
}

// chooseRegions adds to inv an empty section for each region to scan.
func (r *Runner) chooseRegions(ctx context.Context, inv *inventory.Inventory) {
	scope := r.Config.Scope
	cfg := r.Session.In(inv.Account, scope.MemberRole())
	if _, err := cfg.Credentials.Retrieve(ctx); err != nil {
		inv.Problem = awsx.Classify(err)
		return
	}
	inv.RegionsNamed = len(scope.Regions) > 0
	enabled, err := collect.Regions(ctx, cfg)
	names := slices.Clone(scope.Regions)
	switch {
	case inv.RegionsNamed: // the list only tells which of them are not enabled
	case err != nil:
		inv.Problem, names = awsx.Classify(err), []string{cfg.Region}
	default:
		names = slices.Collect(maps.Keys(enabled))
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		switch on, exists := enabled[name]; {
		case !scope.HasRegion(name):
		case on || err != nil:
			inv.Region(r.Session.Partition, inv.Account, name)
		case !exists:
			inv.Problem = &inventory.Problem{Reason: finding.Error, Detail: "ec2:DescribeRegions: there is no region " + name}
		case inv.RegionsNamed:
			inv.NotEnabled = append(inv.NotEnabled, name)
		}
	}
}
