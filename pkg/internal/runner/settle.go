package runner

import (
	"context"
	"slices"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/collect"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// nudgeEvery is how often a check runs again with only some of its answers, so that one slow call does not hold
// back the look-ups that follow from the others.
const nudgeEvery = 400 * time.Millisecond

// task is one check on one region or, where region is nil, on the source.
type task struct {
	check  *check.Check
	region *inventory.Region
	pass   *check.Pass
	// pending holds the asks of pass that have no answer yet.
	pending []inventory.Ask
}

type answer struct {
	ask   inventory.Ask
	store func(*inventory.Region)
}

// fetching is the state of the look-ups of one settle.
type fetching struct {
	runner     *Runner
	collectors map[*inventory.Region]*collect.Region
	// answered has an entry for each look-up started.
	answered map[inventory.Ask]bool
	answers  chan answer
	done     chan struct{}
}

// settle runs each task, fetches what it asked for and runs it again, until none asks for more.
// Only this goroutine touches the tasks' regions. It ends because every look-up is answered, if only with a problem.
func (r *Runner) settle(ctx context.Context, inv *inventory.Inventory, tasks []*task) {
	f := fetching{r, map[*inventory.Region]*collect.Region{}, map[inventory.Ask]bool{}, make(chan answer, 16), make(chan struct{})}
	defer close(f.done)
	nudge := time.NewTicker(nudgeEvery)
	defer nudge.Stop()

	for waiting, nudged := slices.Clone(tasks), false; ; {
		var asks []inventory.Ask
		waiting = slices.DeleteFunc(waiting, func(t *task) (finished bool) {
			if !f.ready(t, nudged) {
				return false
			}
			t.pass = check.Run(t.check, inv, t.region)
			t.pending = t.pass.Asks
			asks = append(asks, t.pending...)
			return len(t.pending) == 0
		})
		if len(waiting) == 0 {
			break
		}
		f.start(ctx, asks)
		select {
		case a := <-f.answers:
			f.store(a)
			for range len(f.answers) {
				f.store(<-f.answers)
			}
			nudged = false
		case <-nudge.C:
			nudged = true
		}
	}
	for region, collector := range f.collectors {
		region.Closed = collector.Closed()
	}
}

// ready reports whether a task should run: it has all its answers or, on a nudge, some.
func (f *fetching) ready(t *task, nudged bool) bool {
	for len(t.pending) > 0 && f.answered[t.pending[0]] {
		t.pending = t.pending[1:]
	}
	return len(t.pending) == 0 || nudged && slices.ContainsFunc(t.pass.Asks, func(a inventory.Ask) bool { return f.answered[a] })
}

func (f *fetching) store(a answer) {
	a.store(a.ask.Region)
	f.answered[a.ask] = true
}

// start begins the look-ups that are new, those of one kind together so that they can share a call.
func (f *fetching) start(ctx context.Context, asks []inventory.Ask) {
	batches := map[inventory.Ask][]string{}
	for _, ask := range asks {
		if _, started := f.answered[ask]; !started {
			f.answered[ask] = false
			batch := inventory.Ask{Region: ask.Region, Kind: ask.Kind}
			batches[batch] = append(batches[batch], ask.Key)
		}
	}
	for batch, keys := range batches {
		f.collector(batch.Region).Fetch(ctx, batch.Kind, keys, func(a collect.Answer) {
			select {
			case f.answers <- answer{inventory.Ask{Region: batch.Region, Kind: batch.Kind, Key: a.Key}, a.Store}:
			case <-f.done: // a later pass no longer needed it
			}
		})
	}
}

func (f *fetching) collector(region *inventory.Region) *collect.Region {
	c, ok := f.collectors[region]
	if !ok {
		r := f.runner
		c = collect.NewRegion(awsx.InRegion(r.Session.In(region.Account, r.Config.Scope.MemberRole()), region.Name), &r.shared)
		f.collectors[region] = c
	}
	return c
}
