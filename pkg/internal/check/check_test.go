package check

import "testing"

// Users store ids, in ledgers and in their own systems. These values must hold in every release.
func TestIDsArePinned(t *testing.T) {
	p := Pass{check: &Check{ID: "nodegroup-os-eol"}}
	for key, want := range map[string]string{"": "92ef458835768d194c27", "pool/legacy": "2e7c325585d492198894"} {
		f := Finding{Key: key}
		f.Resource, f.Cause, f.Severity = "arn:aws:eks:us-east-1:123456789012:cluster/prod", "any", "high"
		p.Report(f)
		if got := p.Findings[len(p.Findings)-1].ID; got != want {
			t.Errorf("key %q: got %s, want %s", key, got, want)
		}
	}
}
