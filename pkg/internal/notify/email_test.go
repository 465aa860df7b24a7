package notify

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

func TestEmailKeepsToLimits(t *testing.T) {
	d := Digest{Changes: []Change{{Kind: Opened, Finding: &finding.Finding{Check: strings.Repeat("é\n<", 100)}}}}
	if !regexp.MustCompile(`^[ -~]{1,99}$`).MatchString(d.subject()) {
		t.Errorf("subject %q", d.subject())
	}
	d.Changes = slices.Repeat(d.Changes, 100)
	if body, _ := json.Marshal(d.email(finding.Run{})); len(body) > emailBudget || !strings.Contains(string(body), "more did not fit") {
		t.Errorf("%d bytes: %s", len(body), body)
	}
}
