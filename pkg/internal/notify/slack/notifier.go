package slack

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/store"
)

// Notifier delivers batches of messages.
type Notifier struct {
	Routes []config.Route
	// Default takes what no route matches. It may be nil.
	Default      *config.Route
	PostsPerHour int
	Store        store.Store
	// Send is called for several routes at once.
	Send func(context.Context, config.Route, Post) error
	Now  func() time.Time
	Log  *slog.Logger
}

// Result says what became of a batch.
type Result struct {
	Posts int
	// Failed holds the ids of the records that fed a post which failed.
	Failed []string
	// SummaryErr says why summaries of held alerts are still owed.
	SummaryErr error
}

// Deliver posts a batch, which may be empty, and any summaries that are due. A slow route delays no other.
func (n *Notifier) Deliver(ctx context.Context, records []Record) Result {
	byRoute := routed(alertsOf(records), n.Routes)
	routes := slices.Clone(n.Routes)
	if n.Default != nil {
		routes = append(routes, *n.Default)
	} else if unrouted := len(byRoute[config.DefaultRoute]); unrouted > 0 {
		n.Log.Warn("not posted: no route matches and there is no default route", "alerts", unrouted)
	}
	results := make([]Result, len(routes))
	var group sync.WaitGroup
	for i, route := range routes {
		group.Go(func() { results[i] = n.deliver(ctx, route, merged(byRoute[route.Name])) })
	}
	group.Wait()
	var all Result
	for _, r := range results {
		all.Posts += r.Posts
		all.Failed = append(all.Failed, r.Failed...)
		all.SummaryErr = errors.Join(all.SummaryErr, r.SummaryErr)
	}
	slices.Sort(all.Failed)
	all.Failed = slices.Compact(all.Failed)
	return all
}

func (n *Notifier) deliver(ctx context.Context, route config.Route, alerts []alert) (r Result) {
	budget := webhookBudget
	if route.AmazonQ {
		budget = amazonQBudget
	}
	if len(alerts) > 0 {
		alerts = n.admit(ctx, route.Name, alerts)
	}
	for _, post := range compose(alerts, budget) {
		if err := n.Send(ctx, route, post); err != nil {
			n.Log.Error("post failed", "route", route.Name, "error", err)
			r.Failed = append(r.Failed, post.records...)
			continue
		}
		n.Log.Info("posted", "route", route.Name, "title", post.title)
		r.Posts++
	}
	if r.Posts > 0 {
		if err := n.update(ctx, route.Name, func(u *usage) bool { u.Posts += r.Posts; return true }); err != nil {
			n.Log.Warn("posts not counted: the store failed", "route", route.Name, "error", err)
		}
	}
	posted, err := n.summarize(ctx, route)
	if posted {
		r.Posts++
	}
	if err != nil {
		n.Log.Error("summary failed", "route", route.Name, "error", err)
		r.SummaryErr = fmt.Errorf("the summary for route %s: %w", route.Name, err)
	}
	return r
}
