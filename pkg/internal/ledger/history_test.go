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
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
	"github.com/driftwatch/driftwatch/pkg/internal/store"
)

var (
	errInjected = errors.New("injected")
	subjects    = []string{"arn:a", "arn:b", "arn:c"}
	jobs        = []job.Job{{Kind: job.KindAccount, Account: "1"}, {Kind: job.KindSource, Source: "state"}}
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

// look makes a job's found. Each subject may be hidden by a gap.
func (w *world) look(j job.Job) result.Result {
	w.now = w.now.Add(time.Hour)
	found := result.Result{Job: j, ObservedAt: w.now}
	seen := result.Coverage{Check: "c", Listing: result.Judged}
	for _, subject := range subjects {
		if w.faulty && w.random.IntN(4) == 0 {
			seen.Listing = result.Gap
			found.AddGap(result.Place{Source: j.Source}, subject, problem.Undecided("hidden"), "c")
			continue
		}
		seen.Subjects = append(seen.Subjects, result.SubjectOutcome{Subject: subject, Resource: subject, Outcome: result.Judged})
		if severity := w.problems[j.Key()][subject]; severity != "" {
			found.Findings = append(found.Findings, result.Finding{Subject: subject, Finding: finding.Finding{ID: result.FindingID("c", subject, ""), Check: "c", Resource: subject, Severity: severity}})
		} else {
			w.seenClean[[2]string{j.Key(), subject}] = true
		}
	}
	found.Coverage = []result.Coverage{seen}
	return found
}

func (w *world) record(found result.Result, isFresh bool) {
	w.crashed = false
	book := Ledger{Store: w, Publish: w.publish}
	err := book.Record(w.t.Context(), finding.Run{ID: fmt.Sprint(found.ObservedAt.Unix()), FinishedAt: w.now}, []result.Result{found})
	if err != nil && !errors.Is(err, errInjected) {
		w.t.Fatal(err)
	}
	for _, f := range found.Findings {
		if err == nil && isFresh {
			w.seenClean[[2]string{found.Job.Key(), f.Subject}] = false
		}
	}
}

func TestNoAlertIsLostAndNothingIsFalselyResolved(t *testing.T) {
	for seed := range uint64(1000) {
		w := &world{
			t: t, random: rand.New(rand.NewPCG(seed, 0)), now: time.Unix(1e9, 0), faulty: true, open: map[string]bool{}, seenClean: map[[2]string]bool{},
			problems: map[string]map[string]finding.Severity{jobs[0].Key(): {}, jobs[1].Key(): {}},
		}
		var past []result.Result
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
