package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
	"github.com/driftwatch/driftwatch/pkg/internal/store"
)

const addon = "arn:addon"

var run = finding.Run{FinishedAt: time.Unix(1e9, 0)}

// account is the result of an account with one finding, whose whole fix says hunter2.
func account(plain bool) result.Result {
	return result.Result{
		Job: job.Job{Kind: job.KindAccount, Account: "1"},
		Findings: []result.Finding{{
			Finding:  finding.Finding{ID: result.FindingID("c", addon, ""), Check: "c", Severity: finding.High, Resource: addon},
			Subject:  addon,
			Withheld: &result.WithheldFix{Fix: finding.Fix{CLI: "hunter2"}, Plain: plain},
		}},
	}
}

// state is the result of a source that manages the add-on at an address or, for "", nothing.
func state(name, address string) result.Result {
	r := result.Result{Job: job.Job{Kind: job.KindSource, Source: name}, Managers: map[string]result.Manager{}}
	if address != "" {
		r.Managers[addon] = result.Manager{Source: name, Address: address}
	}
	return r
}

func process(t *testing.T, p *Pipeline, results ...result.Result) *result.Report {
	t.Helper()
	if _, err := p.Run(t.Context(), run, results); err != nil {
		t.Fatal(err)
	}
	return result.Merge(run, results)
}

func TestOnlyAPlainFixIsPublishedStoredOrShared(t *testing.T) {
	sensitive := state("plan", "")
	sensitive.Managers[addon] = result.Manager{Source: "plan", SensitiveConfiguration: true}
	for name, tc := range map[string]struct {
		plain  bool
		source result.Result
		shared bool
	}{
		"free text":          {source: state("a", "x.y")},
		"plain":              {plain: true, source: state("a", "x.y"), shared: true},
		"plain but a secret": {plain: true, source: sensitive},
	} {
		for _, kept := range []store.Store{nil, &store.Memory{}} {
			var published []finding.Message
			p := &Pipeline{Config: &config.Config{}, Store: kept, Publish: func(_ context.Context, _ finding.Run, d notify.Digest) error {
				published = append(published, d.Message(run))
				return nil
			}}
			report := process(t, p, account(tc.plain), tc.source)
			texts := map[string]string{"the alert": asJSON(t, published), "the report": asJSON(t, report)}
			if kept != nil {
				alerts, _ := kept.List(t.Context(), "alert")
				texts["the ledger"] = asJSON(t, alerts)
			}
			for where, text := range texts {
				if strings.Contains(text, "hunter2") != tc.shared || !strings.Contains(text, addon) {
					t.Errorf("%s: %s is %s", name, where, text)
				}
			}
			if got := report.Private().Findings[0].Fix.CLI; got != "hunter2" {
				t.Errorf("%s: the terminal gets %q", name, got)
			}
		}
	}
}

func asJSON[T any](t *testing.T, value T) string {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestJobsOneAtATimeFindTheManagerThatAWholeRunDoes(t *testing.T) {
	unreadable := state("a", "")
	unreadable.Managers = nil
	for name, tc := range map[string]struct {
		// before is what earlier runs have recorded.
		before, now []result.Result
		want        string
	}{
		"one state":              {now: []result.Result{state("a", "x.a")}, want: "x.a"},
		"two states":             {now: []result.Result{state("a", "x.a"), state("b", "x.b")}, want: "x.a"},
		"two, the other way":     {now: []result.Result{state("b", "x.b"), state("a", "x.a")}, want: "x.a"},
		"it has left one of two": {before: []result.Result{state("b", "x.b"), state("a", "x.a")}, now: []result.Result{state("a", ""), state("b", "x.b")}, want: "x.b"},
		"it has left its state":  {before: []result.Result{state("a", "x.a")}, now: []result.Result{state("a", "")}},
		"it has been moved":      {before: []result.Result{state("a", "x.a")}, now: []result.Result{state("a", "x.moved")}, want: "x.moved"},
		"its state is hidden":    {before: []result.Result{state("a", "x.a")}, now: []result.Result{unreadable}, want: "x.a"},
	} {
		whole := &Pipeline{Config: &config.Config{}, Store: &store.Memory{}}
		process(t, whole, tc.before...)
		together := process(t, whole, append(slices.Clone(tc.now), account(false))...)

		byJob := &Pipeline{Config: &config.Config{}, Store: &store.Memory{}}
		for _, r := range slices.Concat(tc.before, tc.now) {
			process(t, byJob, r)
		}
		apart := process(t, byJob, account(false))
		if a, b := together.Findings[0].Address, apart.Findings[0].Address; a != tc.want || b != tc.want {
			t.Errorf("%s: a whole run finds %q and one job %q, want %q", name, a, b, tc.want)
		}
	}
}

func TestChangedOnlyWithNoPlanPublishesNothing(t *testing.T) {
	p := &Pipeline{Config: &config.Config{}, ChangedOnly: true, Publish: func(context.Context, finding.Run, notify.Digest) error {
		return errors.New("published")
	}}
	if _, err := p.Run(t.Context(), run, []result.Result{account(false)}); !errors.Is(err, ErrNoPlan) {
		t.Errorf("got %v", err)
	}
}
