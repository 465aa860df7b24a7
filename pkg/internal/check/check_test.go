package check

import (
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
)

// Users store ids, in ledgers and in their own systems. These values must hold in every release.
func TestIDsArePinned(t *testing.T) {
	for part, want := range map[string]string{"": "92ef458835768d194c27", "pool/legacy": "2e7c325585d492198894"} {
		r := resultOf(func(p *Pass) {
			p.Listed(nil)
			p.Conclude(Subject{ARN: "arn:aws:eks:us-east-1:123456789012:cluster/prod", Part: part}, &Finding{Cause: "any", Severity: "high"}, nil)
		})
		if got := r.Findings[0].ID; got != want {
			t.Errorf("part %q: got %s, want %s", part, got, want)
		}
	}
}

// resultOf runs a check on an empty region.
func resultOf(judge func(*Pass)) result.Result {
	c := &Check{ID: "nodegroup-os-eol", Doc: "# nodegroup-os-eol", Region: func(p *Pass, _ inventory.Reader) { judge(p) }}
	inv := &inventory.Inventory{}
	var r result.Result
	Run(c, inv, inv.AddRegion(inventory.Place{Account: "1", Name: "r"})).AddTo(&r, nil)
	return r
}
