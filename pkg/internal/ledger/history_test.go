package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/store"
)

var (
	errInjected = errors.New("injected")
	subjects    = []string{"arn:a", "arn:b", "arn:c"}
	jobs        = []job.Job{{Account: "1"}, {Source: "state"}}
)

// world is an estate that changes, a store and a topic that fail, and a listener.
type world struct {
	store.Memory
	t      *testing.T
	random *rand.Rand
	now    time.Time
	// problems gives the severity that each job would see on each subject, if any.
	problems map[string]map[string]finding.Severity
	// seenClean notes that a job has looked at a subject and found nothing, since the ledger last took a sighting of it.
	seenClean map[[2]string]bool
	// open is what the listener believes.
	open map[string]bool
	told int

	faulty, crashed bool
}

// call makes a call that may fail before or after it takes effect, or crash the process.
func (w *world) call(effect func() error) error {
	roll := w.random.IntN(30)
	if w.crashed || w.faulty && roll < 2 {
		w.crashed = w.crashed || roll == 0
		return errInjected
	}
	err := effect()
	if w.faulty && roll < 4 {
		w.crashed = roll == 2
		return errInjected
	}
	return err
}

func (w *world) Get(ctx context.Context, kind string, keys ...string) (items map[string]store.Item, err error) {
	err = w.call(func() (err error) { items, err = w.Memory.Get(ctx, kind, keys...); return err })
	return items, err
}

func (w *world) Put(ctx context.Context, kind, key string, read int64, data json.RawMessage) (revision int64, err error) {
	err = w.call(func() (err error) { revision, err = w.Memory.Put(ctx, kind, key, read, data); return err })
	return revision, err
}

func (w *world) publish(_ context.Context, d notify.Digest) error {
	return w.call(func() error {
		for _, c := range d.Changes {
			if w.told++; c.Finding == nil {
				continue
			}
			subject := c.Finding.Resource
			w.open[subject] = c.Kind != notify.Resolved
			if c.Kind == notify.Resolved && !w.seenClean[[2]string{jobs[0].Key(), subject}] && !w.seenClean[[2]string{jobs[1].Key(), subject}] {
				w.t.Fatalf("%s was resolved, though no job saw it end", subject)
			}
			if c.Kind == notify.Resolved && w.stillSeen(subject) {
				w.t.Fatalf("%s was resolved while a job still sees it", subject)
			}
		}
		return nil
	})
}

// stillSeen reports whether some job has a recorded sighting of subject, and has never seen it clean since.
func (w *world) stillSeen(subject string) bool {
	return slices.ContainsFunc(jobs, func(j job.Job) bool {
		clean, recorded := w.seenClean[[2]string{j.Key(), subject}]
		return recorded && !clean
	})
}

// look makes a job's result. Each subject may be hidden by a gap.
func (w *world) look(j job.Job) job.Result {
	w.now = w.now.Add(time.Hour)
	result := job.Result{Job: j, ObservedAt: w.now}
	seen := job.Coverage{Check: "c", Complete: true}
	for _, subject := range subjects {
		if w.faulty && w.random.IntN(4) == 0 {
			seen.Complete = false
			result.AddGap(finding.Gap{Source: j.Source, Resource: subject}, inventory.Undecided("hidden"), "c")
			continue
		}
		seen.Judged = append(seen.Judged, subject)
		if severity := w.problems[j.Key()][subject]; severity != "" {
			result.Findings = append(result.Findings, check.Finding{Subject: subject, Finding: finding.Finding{ID: subject, Check: "c", Resource: subject, Severity: severity}})
		} else {
			w.seenClean[[2]string{j.Key(), subject}] = true
		}
	}
	result.Coverage = []job.Coverage{seen}
	return result
}

func (w *world) record(result job.Result, isFresh bool) {
	w.crashed = false
	book := Ledger{Store: w, Publish: w.publish}
	err := book.Record(w.t.Context(), finding.Run{ID: fmt.Sprint(result.ObservedAt.Unix()), FinishedAt: w.now}, []job.Result{result})
	if err != nil && !errors.Is(err, errInjected) {
		w.t.Fatal(err)
	}
	for _, f := range result.Findings {
		if err == nil && isFresh {
			w.seenClean[[2]string{result.Job.Key(), f.Subject}] = false
		}
	}
}

func TestNoAlertIsLostAndNothingIsFalselyResolved(t *testing.T) {
	for seed := range uint64(1000) {
		w := &world{
			t: t, random: rand.New(rand.NewPCG(seed, 0)), now: time.Unix(1e9, 0), faulty: true, open: map[string]bool{}, seenClean: map[[2]string]bool{},
			problems: map[string]map[string]finding.Severity{jobs[0].Key(): {}, jobs[1].Key(): {}},
		}
		var past []job.Result
		for range 25 {
			switch j := jobs[w.random.IntN(2)]; w.random.IntN(5) {
			case 0, 1:
				w.problems[j.Key()][subjects[w.random.IntN(3)]] = []finding.Severity{"", "", finding.Medium, finding.High}[w.random.IntN(4)]
			case 2:
				if len(past) > 0 { // a duplicate, or one that comes late
					w.record(past[w.random.IntN(len(past))], false)
				}
			default:
				past = append(past, w.look(j))
				w.record(past[len(past)-1], true)
			}
		}
		w.faulty = false
		for round := range 2 {
			w.told = 0
			for _, j := range jobs {
				w.record(w.look(j), true)
			}
			if round == 1 && w.told > 0 {
				t.Fatalf("seed %d: %d changes were told with nothing changed", seed, w.told)
			}
			for _, subject := range subjects {
				if isOpen := w.problems[jobs[0].Key()][subject]+w.problems[jobs[1].Key()][subject] != ""; w.open[subject] != isOpen {
					t.Fatalf("seed %d: %s is open: %t, but the listener has heard %t", seed, subject, isOpen, w.open[subject])
				}
			}
		}
	}
}
