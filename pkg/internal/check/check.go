// Package check defines what a check is. The checks themselves are in its subpackages, and listed in catalog.
//
// A check is a pure function of an inventory: it calls no API and reads no clock.
package check

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// Check is one kind of problem, and how to find it. Its manual page is manual/ID.md.
type Check struct {
	ID string
	// Page is the manual page of a rule, which has none there.
	Page string
	// Region judges one region of an account job, and Source a Terraform source. Either may be nil.
	Region func(*Pass, inventory.Reader)
	Source func(*Pass, *inventory.Source)
}

// Finding is a finding with what only driftwatch itself needs to know about it.
type Finding struct {
	finding.Finding
	// Subject is what the finding is about: an ARN, or a source's location and an address.
	Subject string `json:"subject"`
	// Key tells apart the findings of one check on one subject.
	Key string `json:"-"`
	// SafeFix stands in for Fix wherever the finding is sent or stored, when Fix may hold a secret.
	SafeFix *finding.Fix `json:"-"`
}

// The most that a finding may hold when it is sent or stored, so that one always fits a message, even fully escaped.
const (
	maxFix      = 12 << 10
	maxEvidence = 12
	maxSentence = 1000
)

// Safe returns the finding as it may be sent or stored: free of secrets, and of a bounded size.
func (f Finding) Safe() Finding {
	if f.SafeFix != nil {
		f.Fix, f.SafeFix = *f.SafeFix, nil
	}
	if len(f.Fix.ConfigurationValues)+len(f.Fix.CLI)+len(f.Fix.Terraform)+len(f.Fix.UserData) > maxFix {
		f.Fix = finding.Fix{Summary: f.Fix.Summary + " The fix is too long for an alert: `driftwatch scan --details` prints it."}
	}
	f.Summary, f.Fix.Summary = clip(f.Summary), clip(f.Fix.Summary)
	evidence := make([]string, min(len(f.Evidence), maxEvidence))
	for i := range evidence {
		evidence[i] = clip(f.Evidence[i])
	}
	if left := len(f.Evidence) - maxEvidence; left > 0 {
		evidence = append(evidence, fmt.Sprintf("And %d more.", left))
	}
	f.Evidence = evidence
	return f
}

func clip(text string) string {
	if len(text) <= maxSentence {
		return text
	}
	return strings.ToValidUTF8(text[:maxSentence], "") + "…"
}

// ID hashes the parts of an identity. Users store ids, so this must never change.
func ID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:10])
}

// StrongestFirst orders sightings of one problem: the surer first, then the worse. Their source breaks a tie.
func StrongestFirst(a, b *finding.Finding) int {
	return cmp.Or(b.Confidence.Rank()-a.Confidence.Rank(), b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(b.Source, a.Source))
}
