package scan

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/catalog"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/ledger"
	"github.com/driftwatch/driftwatch/pkg/internal/metrics"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/runner"
	"github.com/driftwatch/driftwatch/pkg/internal/stack"
	"github.com/driftwatch/driftwatch/pkg/internal/suppress"
)

const writesAtOnce = 16

// run is what the jobs of one run share.
type run struct {
	id        string
	runner    *runner.Runner
	directory stack.Directory
	// refused says why the request's own checks cannot be run.
	refused error
}

func (h *handler) runOf(ctx context.Context, task stack.Task) (*run, error) {
	if h.current != nil && h.current.id == task.Run.ID {
		return h.current, nil
	}
	directory, err := h.bucket.Directory(ctx, task.Run.ID)
	if err != nil {
		return nil, err
	}
	r, settings, checks := &run{id: task.Run.ID, directory: directory}, *h.config, h.checks
	if len(task.Request.Regions) > 0 {
		settings.Scope.Regions = task.Request.Regions
	}
	if len(task.Request.Checks) > 0 {
		settings.Scope.Checks = task.Request.Checks
		checks, r.refused = catalog.Select(&settings)
		// An alert from a check that no scheduled run repeats would be resolved by the next as out of scope.
		checks = slices.DeleteFunc(checks, func(c *check.Check) bool { return !slices.Contains(catalog.IDs(h.checks), c.ID) })
		if r.refused == nil && len(checks) == 0 {
			r.refused = errors.New("none of the checks asked for is in the stack's configuration")
		}
	}
	r.runner = runner.New(h.session, &settings, checks)
	r.runner.Accounts = directory.Accounts
	h.current = r
	return r, nil
}

// do runs one job. It looks until looking ends, and has until ctx ends to tell and record.
func (h *handler) do(ctx, looking context.Context, task stack.Task) error {
	r, err := h.runOf(ctx, task)
	if err != nil {
		return err
	}
	result := job.Result{Job: task.Job}
	var manifest stack.Manifest
	switch isListing := task.Job.Account == "" && task.Job.Source == ""; {
	case r.refused != nil: // no retry mends this, and it is the asker's to see
		result.AddGap(finding.Gap{Account: task.Job.Account, Source: task.Job.Source}, inventory.AsProblem(r.refused))
		return h.bucket.PutReport(ctx, task.Run.ID, result)
	case isListing:
		if manifest, err = h.bucket.Manifest(ctx, task.Run.ID); err != nil {
			return err
		}
		result = manifest.Listing.Result(catalog.IDs(r.runner.Checks))
	default:
		result, _ = r.runner.Run(looking, task.Job)
		result.Partial = len(task.Request.Regions) > 0
	}
	task.Run.FinishedAt = time.Now().UTC().Truncate(time.Millisecond)
	results := []job.Result{result}
	suppress.Apply(h.config, results, task.Run.FinishedAt)
	if task.Job.Key() == (job.Job{}).Key() {
		for _, notice := range suppress.Expired(h.config, task.Run.FinishedAt) {
			slog.WarnContext(ctx, notice)
		}
	}
	book := h.ledger(r, task)
	if err := book.Record(ctx, task.Run, results); err != nil {
		return err
	}
	result = results[0]
	if manifest.Request.Trigger == stack.Schedule {
		if err := errors.Join(book.Retire(ctx, task.Run, manifest.Listing), h.checkPreviousRun(ctx, task.Run.ID)); err != nil {
			return err
		}
	}
	slog.InfoContext(ctx, "job done", "run", task.Run.ID, "job", task.Job.Key(), "findings", len(result.Findings), "gaps", len(result.Gaps))
	metrics.Emit(map[string]int{"Findings": len(result.Findings), "Gaps": len(result.Gaps)})
	return h.bucket.PutReport(ctx, task.Run.ID, result)
}

func (h *handler) ledger(r *run, task stack.Task) *ledger.Ledger {
	book := &ledger.Ledger{
		Store: h.table, RemindAfter: h.config.RemindAfter, WritesAtOnce: writesAtOnce,
		Publish: func(ctx context.Context, d notify.Digest) error {
			return h.topic.Publish(ctx, task.Run, d.In(r.directory.Accounts))
		},
	}
	if task.Request.Trigger == stack.Schedule && r.directory.Complete {
		configured := catalog.IDs(h.checks)
		book.Scope = func(check, account, region string) bool {
			_, listed := r.directory.Accounts[account]
			return slices.Contains(configured, check) && (account == "" || listed) && (region == "" || h.config.Scope.HasRegion(region))
		}
	}
	return book
}

// checkPreviousRun feeds the alarm that no run has finished lately.
func (h *handler) checkPreviousRun(ctx context.Context, run string) error {
	previous, err := h.bucket.Succeed(ctx, run)
	if err != nil || previous == nil {
		return err
	}
	missing, err := h.bucket.Missing(ctx, *previous)
	if err != nil {
		return err
	}
	counts := map[string]int{"RunsFinished": 1, "JobsMissing": len(missing)}
	if len(missing) > 0 {
		counts["RunsFinished"] = 0
		slog.WarnContext(ctx, "the previous run has not finished", "run", previous.Run.ID, "jobs_missing", len(missing), "first", missing[0].Key())
	}
	metrics.Emit(counts)
	return nil
}
