package runner

import (
	"context"
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// Offline judges local Terraform sources with no AWS account. What would take a call is listed as skipped:
// going without AWS was asked for, so it is no gap.
func Offline(ctx context.Context, cfg *config.Config, checks []*check.Check) []job.Result {
	r := New(nil, cfg, checks)
	var results []job.Result
	for _, source := range cfg.Sources {
		inv := &inventory.Inventory{Now: time.Now().UTC(), HasTerraform: true, Source: r.readSource(ctx, job.Job{Source: job.LocalName(source.Location)})}
		results = append(results, judge(inv, checks, func(tasks []*task) {
			for _, t := range tasks {
				t.pass = check.Run(t.check, inv, nil)
				t.pass.Gaps = slices.DeleteFunc(t.pass.Gaps, func(g check.Gap) bool {
					if g.Problem.Uncollected {
						t.pass.Skip(t.check.ID + " could not judge " + g.Resource + " in full without AWS, which has its " + g.Problem.Call)
					}
					return g.Problem.Uncollected
				})
			}
		}))
	}
	return results
}
