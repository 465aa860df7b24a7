package job

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// Listing is a run's jobs, and what could not be listed.
type Listing struct {
	At       time.Time            `json:"at"`
	Jobs     []Job                `json:"jobs"`
	Unlisted []inventory.Unlisted `json:"unlisted,omitempty"`
	Skipped  []finding.Skipped    `json:"skipped,omitempty"`
}

// List finds the accounts and Terraform sources in scope. A listing that fails is noted, and the rest go on.
func List(ctx context.Context, session *awsx.Session, cfg *config.Config) Listing {
	parts := make([]Listing, 1+len(cfg.Sources))
	var wg sync.WaitGroup
	wg.Go(func() { parts[0] = listAccounts(ctx, session, cfg) })
	for i, source := range cfg.Sources {
		wg.Go(func() { parts[1+i] = listSource(ctx, session, source) })
	}
	wg.Wait()

	all := Listing{At: time.Now().UTC()}
	for _, part := range parts {
		all.Jobs = append(all.Jobs, part.Jobs...)
		all.Unlisted = append(all.Unlisted, part.Unlisted...)
		all.Skipped = append(all.Skipped, part.Skipped...)
	}
	slices.SortStableFunc(all.Jobs, func(a, b Job) int { return strings.Compare(a.Key(), b.Key()) })
	all.Jobs = slices.CompactFunc(all.Jobs, func(a, b Job) bool { return a.Key() == b.Key() })
	return all
}

// Result gives the listing's own gaps and omissions the form of a job's result. A failed listing stops every check.
func (l Listing) Result(checks []string) Result {
	result := Result{Skipped: l.Skipped, ObservedAt: l.At}
	for _, u := range l.Unlisted {
		result.AddGap(finding.Gap{Source: u.Source}, u.Problem, checks...)
	}
	return result
}

// Accounts returns the accounts in scope.
func (l Listing) Accounts() Accounts {
	accounts := Accounts{}
	for _, j := range l.Jobs {
		if j.Account != "" {
			accounts[j.Account] = j
		}
	}
	return accounts
}
