package result

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

func TestTheSurestSightingWinsAndThenTheWorst(t *testing.T) {
	seenBy := func(source string, confidence finding.Confidence, severity finding.Severity, file string) Result {
		f := finding.Finding{ID: "a", Source: source, Confidence: confidence, Severity: severity, File: file}
		return Result{Job: job.Job{Kind: job.KindSource, Source: source}, Findings: []Finding{{Finding: f}}}
	}
	results := []Result{
		seenBy("state", finding.Possible, finding.Critical, ""),
		seenBy("folder", finding.Likely, finding.High, "main.tf"),
		seenBy("plan", finding.Confirmed, finding.High, ""),
		seenBy("older plan", finding.Confirmed, finding.Medium, ""),
	}
	for range results {
		results = append(results[1:], results[0])
		merged := Merge(finding.Run{}, results).Findings
		if len(merged) != 1 || merged[0].Source != "plan" || merged[0].File != "main.tf" {
			t.Errorf("got %+v, want the plan's, at the folder's line", merged)
		}
	}
	if i := slices.IndexFunc(results, func(r Result) bool { return r.Job.Source == "plan" }); results[i].Findings[0].File != "" {
		t.Error("merging changed a sighting")
	}
}

func TestAFixIsReleasedOnlyWhereNothingCanBeASecret(t *testing.T) {
	for name, tc := range map[string]struct {
		plain   bool
		manager Manager
		shared  string
	}{
		"free text":           {shared: "stand-in"},
		"numbers":             {plain: true, shared: "whole"},
		"numbers in a state":  {plain: true, manager: Manager{Address: "a.b"}, shared: "whole"},
		"a sensitive setting": {plain: true, manager: Manager{SensitiveConfiguration: true}, shared: "stand-in"},
	} {
		f := Finding{Withheld: &WithheldFix{Fix: finding.Fix{CLI: "whole"}, Plain: tc.plain}}
		f.Fix.CLI = "stand-in"
		f.Release(tc.manager)
		for _, form := range []Finding{f, f.Bounded()} {
			encoded, err := json.Marshal(form)
			if err != nil || form.Fix.CLI != tc.shared || strings.Contains(string(encoded), "whole") != (tc.shared == "whole") {
				t.Errorf("%s: %s, %v", name, encoded, err)
			}
		}
	}
}

func TestAPartIsNotManagedWhereItsResourceIs(t *testing.T) {
	for part, want := range map[string]string{"": "aws_eks_cluster.prod", "pool/general": ""} {
		f := Finding{Finding: finding.Finding{ID: FindingID("c", "arn:cluster", part), Check: "c"}, Subject: "arn:cluster"}
		f.NameManager(Manager{Source: "state", Address: "aws_eks_cluster.prod"})
		if f.Address != want {
			t.Errorf("part %q: the address is %q, want %q", part, f.Address, want)
		}
	}
}

func TestOneCauseIsOneGapWithItsCall(t *testing.T) {
	var r Result
	for _, check := range []string{"a", "b", "a"} {
		denied := &problem.Problem{Reason: finding.AccessDenied, Call: "eks:ListClusters", Detail: "request " + check}
		r.AddGap(Place{Account: "1", Region: "r"}, "", denied, check)
	}
	// Ledgers hold this id, so it must be the same in every release.
	const id = "6fd439b3ce7fcbbebc25"
	if g := r.Gaps[0]; len(r.Gaps) != 1 || g.ID != id || g.Call != "eks:ListClusters" || !slices.Equal(g.Checks, []string{"a", "b"}) {
		t.Errorf("got %+v", r.Gaps)
	}
}
