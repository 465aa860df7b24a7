package doctor

import (
	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
)

// TestAlert returns a digest of one made-up finding. Its id is new in each run, so that it is never dropped as a repeat.
func TestAlert(run finding.Run, account, topicARN string) notify.Digest {
	const name = "doctor.test-alert"
	f := &finding.Finding{
		ID: result.ID(name, run.ID), Check: name, Severity: finding.Medium, Confidence: finding.Confirmed,
		Account: account, Resource: topicARN, FirstSeen: run.StartedAt,
		Summary: "TEST: nothing is wrong. This alert was sent by driftwatch doctor --test-alert.",
		Fix:     finding.Fix{Summary: "Nothing to do: alerts reach you."},
	}
	return notify.Digest{Account: account, Severity: f.Severity, Changes: []notify.Change{{Kind: notify.Opened, Finding: f}}}
}
