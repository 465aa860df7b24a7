package inventory

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

var kubeNodes = NewLookup[[]string]("kube_nodes")

func TestEachKindOfAnswerSurvivesSaving(t *testing.T) {
	inv := &Inventory{Now: time.Unix(1e9, 0), Source: &declared.Source{
		Inputs: declared.Values{"later": declared.Unknown, "big": cty.MustParseNumberVal("123456789012345678")},
	}}
	region := inv.AddRegion(Place{Account: "1", Name: "r"})
	answers := map[string]error{"value": nil, "gone": problem.ErrNotFound, "off": problem.ErrNotAllowed}
	for key, err := range answers {
		kubeNodes.Put(region, key, []string{"node"}, err)
	}
	kubeNodes.Put(region, "denied", nil, problem.Undecided("no"))

	var file bytes.Buffer
	if err := (Saved{Release: Release{Checks: []string{"c"}}, Inventories: []*Inventory{inv}}).Write(&file); err != nil {
		t.Fatal(err)
	}
	saved, err := Load(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var asks []Ask
	r := saved.Inventories[0].Region("1", "r").Reader(&asks)
	for key, want := range answers {
		if nodes, err := kubeNodes.Get(r, key); !errors.Is(err, want) || (len(nodes) == 1) != (want == nil) {
			t.Errorf("%s: got %v, %v", key, nodes, err)
		}
	}
	if _, err := kubeNodes.Get(r, "denied"); problem.From(err).Detail != "no" || len(asks) > 0 {
		t.Errorf("got %v, and asked for %v", err, asks)
	}
	_, err = kubeNodes.Get(r, "new")
	if _, notFetched := errors.AsType[*problem.NotFetched](err); !notFetched || len(asks) != 1 {
		t.Errorf("got %v, and asked for %v", err, asks)
	}
	inputs := saved.Inventories[0].Source.Inputs
	if inputs["later"].IsKnown() || declared.NumberText(inputs["big"]) != "123456789012345678" {
		t.Errorf("the inputs are %#v", inputs)
	}
}

func TestVersion1IsMigrated(t *testing.T) {
	saved, err := Load([]byte(`{"format_version": 1, "inventories": [
		{"now": "2030-01-01T00:00:00Z", "regions": [{"account": "1", "name": "r", "kube_nodes": {"prod": {"not_found": true}}}]},
		{"now": "2030-01-01T00:00:00Z", "source": {"location": "s3://states/README.md", "ignored": true}},
		{"now": "2030-01-01T00:00:00Z", "source": {"location": "infra", "kind": "folder",
			"failed_conditions": [{"address": "a.b", "messages": ["No."]}],
			"unevaluated": [{"address": "", "type": "aws_eks_addon", "why": "there is no state"}, {"address": "module.m", "why": "not installed"}]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := kubeNodes.Get(saved.Inventories[0].Regions[0].Reader(new([]Ask)), "prod"); !errors.Is(err, problem.ErrNotAllowed) {
		t.Errorf("a cluster that was not to be read gives %v", err)
	}
	if foreign := saved.Inventories[1].Source; foreign.Skipped == "" || !foreign.Remote {
		t.Errorf("%+v", foreign)
	}
	folder := saved.Inventories[2].Source
	if !folder.NoState || folder.Remote || len(folder.Unevaluated) != 1 || folder.Conditions[0].Status != declared.ConditionFailed {
		t.Errorf("%+v", folder)
	}
}

func TestWhatIsNoInventoryIsRefusedByName(t *testing.T) {
	const region = `{"format_version": 1, "inventories": [{"now": "2030-01-01T00:00:00Z", "regions": [`
	for text, naming := range map[string]string{
		`{"format_version": 3}`:                        "upgrade driftwatch",
		`{"version": 4}`:                               "scan --save",
		`{"format_version": 2, "inventories": []}`:     "which checks",
		`{"format_version": 1, "inventories": [null]}`: "damaged",
		region + `{"kube_nodes": [1]}]}]}`:             "kube_nodes",
	} {
		if _, err := Load([]byte(text)); err == nil || !strings.Contains(err.Error(), naming) {
			t.Errorf("%s: got %v, want it to name %q", text, err, naming)
		}
	}
}
