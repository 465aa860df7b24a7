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

// retryEvery is how often a check runs again with only some of its answers, so that one slow call does not hold
// back the look-ups that follow from the others.
const retryEvery = 400 * time.Millisecond

// task is one check on one region or, where region is nil, on the source.
type task struct {
	check  *check.Check
	region *inventory.Region
	// pass is the latest one. It is the last once it asks for nothing.
	pass *check.Pass
	// pending holds the asks of pass from the first that has no answer yet.
	pending []inventory.Ask
}

type answer struct {
	ask   inventory.Ask
	store func(*inventory.Region)
}

// fetchLoop is the state of the look-ups of some tasks.
type fetchLoop struct {
	runner     *Runner
	collectors map[*inventory.Region]*collect.Region
	// answered has an entry for each look-up that has been started.
	answered map[inventory.Ask]bool
	answers  chan answer
	// done is closed when no task is left to take an answer.
	done chan struct{}
}

// fetchUntilSettled runs each task, fetches what it asked for and runs it again, until none asks for more.
// Only this goroutine touches the tasks' regions.
func (r *Runner) fetchUntilSettled(ctx context.Context, inv *inventory.Inventory, tasks []*task) {
	loop := fetchLoop{
		runner:     r,
		collectors: map[*inventory.Region]*collect.Region{},
		answered:   map[inventory.Ask]bool{},
		answers:    make(chan answer, 16),
		done:       make(chan struct{}),
	}
	defer close(loop.done)
	retry := time.NewTicker(retryEvery)
	defer retry.Stop()

	unsettled := slices.Clone(tasks)
	impatient := false
	for {
		var asks []inventory.Ask
		for _, t := range unsettled {
			if loop.hasAllAnswers(t) || impatient && loop.hasSomeAnswer(t) {
				t.pass = check.Run(t.check, inv, t.region)
				t.pending = t.pass.Asks()
				asks = append(asks, t.pending...)
			}
		}
		unsettled = slices.DeleteFunc(unsettled, func(t *task) bool { return len(t.pass.Asks()) == 0 })
		if len(unsettled) == 0 {
			break
		}
		loop.start(ctx, asks)
		select {
		case a := <-loop.answers:
			loop.store(a)
			for range len(loop.answers) {
				loop.store(<-loop.answers)
			}
			impatient = false
		case <-retry.C:
			impatient = true
		}
	}
	for region, collector := range loop.collectors {
		region.Closed = collector.Closed()
	}
}

func (l *fetchLoop) hasAllAnswers(t *task) bool {
	for len(t.pending) > 0 && l.answered[t.pending[0]] {
		t.pending = t.pending[1:]
	}
	return len(t.pending) == 0
}

func (l *fetchLoop) hasSomeAnswer(t *task) bool {
	return slices.ContainsFunc(t.pass.Asks(), func(ask inventory.Ask) bool { return l.answered[ask] })
}

func (l *fetchLoop) store(a answer) {
	a.store(a.ask.Region)
	l.answered[a.ask] = true
}

// start begins the look-ups that are new, those of one kind together so that they can share a call.
func (l *fetchLoop) start(ctx context.Context, asks []inventory.Ask) {
	type batch struct {
		region *inventory.Region
		lookup string
	}
	keysOf := map[batch][]string{}
	for _, ask := range asks {
		if _, started := l.answered[ask]; started {
			continue
		}
		l.answered[ask] = false
		b := batch{region: ask.Region, lookup: ask.Lookup}
		keysOf[b] = append(keysOf[b], ask.Key)
	}
	for b, keys := range keysOf {
		l.collector(b.region).Fetch(ctx, b.lookup, keys, func(a collect.Answer) {
			ask := inventory.Ask{Region: b.region, Lookup: b.lookup, Key: a.Key}
			select {
			case l.answers <- answer{ask: ask, store: a.Store}:
			case <-l.done: // a later pass no longer needed it
			}
		})
	}
}

func (l *fetchLoop) collector(region *inventory.Region) *collect.Region {
	if l.collectors[region] == nil {
		r := l.runner
		account := r.session.In(region.Account, r.config.Scope.MemberRole())
		l.collectors[region] = collect.NewRegion(awsx.InRegion(account, region.Name), &r.shared)
	}
	return l.collectors[region]
}
