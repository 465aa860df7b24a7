package certificate

import (
	"slices"
	"strings"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

const (
	day = 24 * time.Hour
	// renewalWindow is when ACM starts to renew. A short-lived certificate's is the last third of its life.
	renewalWindow = 45 * day
	mediumWithin  = 30 * day
	highWithin    = 14 * day
	// criticalWithin is too little time to count on anyone being at work.
	criticalWithin = 3 * day
	// maxUsersLookedUp bounds the calls that only name what uses a certificate, of which ACM allows few a second.
	maxUsersLookedUp = 8
)

// Expiring finds certificates that have expired, or that will since nothing is going to renew them.
var Expiring = &check.Check{ID: "cert-expiring", Region: func(p *check.Pass, r inventory.Reader) {
	certificates, err := resource.Certificates.Get(r)
	p.Gap("", err)
	lookUps := 0
	for _, c := range certificates {
		left := c.NotAfter.Sub(p.Now)
		window := renewalWindow
		if !c.NotBefore.IsZero() {
			window = min(window, c.NotAfter.Sub(c.NotBefore)/3)
		}
		if c.Status != "EXPIRED" && (c.Status != "ISSUED" || c.NotAfter.IsZero() || left > window) {
			p.Done(c.ARN, nil)
			continue
		}
		renews := c.Renewable && !c.Imported() && left > 0
		var detail *resource.CertificateDetail
		var err error
		if renews || c.InUse && lookUps < maxUsersLookedUp {
			detail, err = resource.CertificateDetails.Get(r, c.ARN)
			lookUps++
		}
		if f := judgeExpiry(r, c, detail, left, renews); f != nil {
			p.Report(check.LegacyFinding{Finding: *f})
		}
		p.Done(c.ARN, problem.UnlessNotFound(err))
	}
}}

// judgeExpiry judges a certificate near or past its end. detail may be nil.
func judgeExpiry(r inventory.Reader, c resource.Certificate, detail *resource.CertificateDetail, left time.Duration, renews bool) *finding.Finding {
	f := &finding.Finding{Confidence: finding.Confirmed, Resource: c.ARN, Severity: urgency(left)}
	name, date := "Certificate "+c.Domain, c.NotAfter.Format(time.DateOnly)
	expires := name + " expires on " + date + ", in " + check.Count(int(left/day), "day")
	switch {
	case c.Status == "EXPIRED" || left <= 0:
		f.Cause, f.Severity, f.Summary, f.Fix = "expired", finding.Critical, name+" expired on "+date+".", replaceByHand(c)
	case !renews:
		f.Cause, f.Summary, f.Fix = "not-renewable", expires+", and ACM will not renew it.", replaceByHand(c)
	case detail == nil:
		return nil
	case detail.RenewalStatus == "PENDING_VALIDATION" || detail.RenewalStatus == "FAILED":
		f.Cause, f.Summary = "renewal-blocked", expires+", and its renewal is "+detail.RenewalStatus+"."
		f.Evidence, f.Fix = unblock(r, detail)
		if f.Severity == finding.Low {
			f.Severity = finding.Medium
		}
	case left <= highWithin && c.NotAfter.Sub(c.NotBefore) > 3*renewalWindow:
		f.Cause, f.Confidence, f.Summary = "renewal-blocked", finding.Possible, expires+", and ACM should have renewed it weeks ago."
		f.Fix.Summary = "See that its validation records are still published, and that no CAA record bars Amazon."
	default:
		return nil
	}
	switch {
	case detail != nil && detail.InUse:
		f.Evidence = append(f.Evidence, "It is in use by "+strings.Join(detail.InUseBy, ", ")+".")
	case c.InUse:
		f.Evidence = append(f.Evidence, "It is in use.")
	case c.Exported && left > 0:
		f.Evidence = append(f.Evidence, "It has been exported, so it may be in use outside AWS.")
	default:
		f.Severity, f.Evidence = finding.Low, append(f.Evidence, "Nothing in AWS uses it.")
		f.Fix.Summary = "Delete it, if it is no longer wanted. Otherwise: " + f.Fix.Summary
	}
	return f
}

func urgency(left time.Duration) finding.Severity {
	switch {
	case left <= criticalWithin:
		return finding.Critical
	case left <= highWithin:
		return finding.High
	case left <= mediumWithin:
		return finding.Medium
	}
	return finding.Low
}

func replaceByHand(c resource.Certificate) finding.Fix {
	switch {
	case c.Imported():
		return finding.Fix{Summary: "Get a new certificate from its issuer, and import it under the same ARN so that whatever uses it follows."}
	case c.Origin == "ACME":
		return finding.Fix{Summary: "Have its ACME client renew it."}
	}
	return finding.Fix{Summary: "Request a new certificate, and move whatever uses this one to it. ACM renews only those that are in use and have not expired."}
}

func unblock(r inventory.Reader, c *resource.CertificateDetail) (evidence []string, fix finding.Fix) {
	if c.RenewalReason != "" {
		evidence = append(evidence, "ACM gives the reason "+c.RenewalReason+".")
	}
	var records []string
	for _, v := range c.Awaited {
		// A name and its wildcard share one record.
		if record := v.RecordName + " " + v.RecordType + " " + v.RecordValue; v.RecordName != "" && !slices.Contains(records, record) {
			records, evidence = append(records, record), append(evidence, "It waits for the DNS record "+record)
		} else if v.ByEmail {
			evidence = append(evidence, "It waits for the validation email for "+v.Domain+" to be approved.")
			fix = finding.Fix{
				Summary: "Approve the validation email. This command sends it again.",
				CLI:     snippet.AWS(r.Name, "acm", "resend-validation-email", "--certificate-arn", c.ARN, "--domain", v.Domain, "--validation-domain", strings.TrimPrefix(v.Domain, "*.")),
			}
		}
	}
	if records != nil {
		fix = finding.Fix{Summary: "Publish in DNS: " + strings.Join(records, " and ") + " ACM then renews it by itself."}
	}
	if c.RenewalStatus == "FAILED" || fix.Summary == "" {
		fix = finding.Fix{Summary: "Mend what ACM names. If the renewal does not start again, request a new certificate."}
	}
	return evidence, fix
}
