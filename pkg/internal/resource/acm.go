package resource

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

// CertificateDetail is what only describing a certificate shows.
type CertificateDetail struct {
	Certificate
	InUseBy          []string `json:"in_use_by,omitempty"`
	ValidationMethod string   `json:"validation_method,omitempty"`
	Transparency     string   `json:"transparency,omitempty"`
	AuthorityARN     string   `json:"authority_arn,omitempty"`
	// RenewalStatus is empty until ACM starts a renewal. Awaited lists the names that the renewal has yet to validate.
	RenewalStatus string       `json:"renewal_status,omitempty"`
	RenewalReason string       `json:"renewal_reason,omitempty"`
	Awaited       []Validation `json:"awaited,omitempty"`
}

// Validation is how one name is validated.
type Validation struct {
	Domain      string `json:"domain"`
	ByEmail     bool   `json:"by_email,omitempty"`
	RecordName  string `json:"record_name,omitempty"`
	RecordType  string `json:"record_type,omitempty"`
	RecordValue string `json:"record_value,omitempty"`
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
