package result

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// Finding is one job's sighting of a problem, with what only driftwatch itself needs to know about it.
type Finding struct {
	finding.Finding
	// Subject is what the finding is about: an ARN, or a source's location and an address.
	Subject string `json:"subject"`

	// Withheld is the whole fix, where that quotes a configuration. Fix then stands in for it.
	Withheld *WithheldFix `json:"-"`
	// Incomplete is set when the check could not see all that it needs, so that the problem may be worse than it says.
	Incomplete bool `json:"-"`
	// HiddenCauses is set on a symptom whose cause a failed look-up hides. It holds the ids of the checks that would
	// report that cause on the same subject. Beside an open alert from one of those, the symptom is no news.
	HiddenCauses []string `json:"-"`
}

// WithheldFix is a fix that quotes a configuration, which may hold a secret.
type WithheldFix struct {
	Fix finding.Fix
	// Plain is set when the configuration has no free text: only numbers, switches, enums, quantities and scheduling keys.
	Plain bool
}

// Release makes a withheld fix the one that is shared, if nothing in it can be a secret.
// What Terraform marks as sensitive stays withheld, even if it is only a number.
func (f *Finding) Release(manager Manager) {
	if f.Withheld == nil || !f.Withheld.Plain || manager.SensitiveConfiguration {
		return
	}
	f.Fix = f.Withheld.Fix
	f.Withheld = nil
}

// IsAboutPart reports whether the finding is about something inside its resource that has no ARN of its own,
// as a Karpenter pool is inside its cluster. Whoever manages the resource need not manage the part.
func (f *Finding) IsAboutPart() bool { return f.ID != FindingID(f.Check, f.Subject, "") }

// The most that a finding may hold when it is sent or stored, so that one always fits a message, even fully escaped.
const (
	maxFix      = 12 << 10
	maxEvidence = 12
	maxSentence = 1000
)

// Bounded returns the finding as it is sent or stored: of a bounded size, and with nothing that only this process needs.
func (f Finding) Bounded() Finding {
	bounded := f.Finding
	fix := &bounded.Fix
	if len(fix.ConfigurationValues)+len(fix.CLI)+len(fix.Terraform)+len(fix.UserData) > maxFix {
		*fix = finding.Fix{Summary: fix.Summary + " The fix is too long for an alert: `driftwatch scan --details` prints it."}
	}
	fix.Summary = clip(fix.Summary)
	bounded.Summary = clip(f.Summary)
	bounded.Evidence = make([]string, min(len(f.Evidence), maxEvidence))
	for i := range bounded.Evidence {
		bounded.Evidence[i] = clip(f.Evidence[i])
	}
	if left := len(f.Evidence) - maxEvidence; left > 0 {
		bounded.Evidence = append(bounded.Evidence, fmt.Sprintf("And %d more.", left))
	}
	return Finding{Finding: bounded, Subject: f.Subject}
}

func clip(text string) string {
	if len(text) <= maxSentence {
		return text
	}
	return strings.ToValidUTF8(text[:maxSentence], "") + "…"
}

// FindingID is the id of a check's finding on a subject. key tells apart the parts of one subject, and is mostly empty.
func FindingID(check, subject, key string) string { return ID(check, subject, key) }

// ID hashes the parts of an identity. Users store ids, so this must never change.
func ID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:10])
}
