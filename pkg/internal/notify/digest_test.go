package notify

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
)

func TestDigestsFitSNSAndLoseNothing(t *testing.T) {
	var found result.Result
	for i := range 300 {
		// Each "<" takes seven bytes once it has been escaped twice.
		huge := strings.Repeat("<", i*200)
		found.Findings = append(found.Findings, result.Finding{Finding: finding.Finding{
			ID: strconv.Itoa(i), Severity: []finding.Severity{finding.Low, finding.Medium, finding.High}[i%3],
			Summary: huge, Evidence: strings.Fields(strings.Repeat(huge+" ", 20)), Fix: finding.Fix{Summary: huge, CLI: huge},
		}})
	}
	told := 0
	for _, digest := range Digests(Everything([]result.Result{found, found})) {
		message := digest.Message(finding.Run{})
		once, _ := json.Marshal(message)
		if twice, _ := json.Marshal(string(once)); len(twice) > digestBudget+1024 {
			t.Errorf("a digest of %d findings takes %d bytes", len(message.Opened), len(twice))
		}
		for _, f := range message.Opened {
			if told++; f.Severity != digest.Severity {
				t.Errorf("a %s finding is in a %s digest", f.Severity, digest.Severity)
			}
		}
	}
	if told != 200 {
		t.Errorf("told %d findings, want each of the 200 at medium and above once", told)
	}
}
