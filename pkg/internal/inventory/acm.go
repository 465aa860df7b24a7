package inventory

import (
	"strings"
	"time"
)

// Certificate is an ACM certificate as a listing shows it.
type Certificate struct {
	ARN    string `json:"arn"`
	Domain string `json:"domain"`
	// Names holds every subject alternative name, Domain included, in ACM's order.
	Names []string `json:"names,omitempty"`
	// MoreNames is set when the listing cut Names short.
	MoreNames    bool      `json:"more_names,omitempty"`
	Status       string    `json:"status"`
	Type         string    `json:"type"`
	Origin       string    `json:"origin,omitempty"`
	KeyAlgorithm string    `json:"key_algorithm,omitempty"`
	InUse        bool      `json:"in_use,omitempty"`
	Exported     bool      `json:"exported,omitempty"`
	Renewable    bool      `json:"renewable,omitempty"`
	NotBefore    time.Time `json:"not_before,omitzero"`
	NotAfter     time.Time `json:"not_after,omitzero"`
}

// Imported reports whether the certificate was issued elsewhere.
func (c Certificate) Imported() bool { return c.Type == "IMPORTED" }

// ExtraNames returns names without domain, in their order.
func ExtraNames(domain string, names []string) []string {
	extra := make([]string, 0, len(names))
	for _, name := range names {
		if !strings.EqualFold(name, domain) {
			extra = append(extra, name)
		}
	}
	return extra
}
