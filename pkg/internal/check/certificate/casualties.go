package certificate

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// casualties is what would go down with a certificate.
type casualties struct {
	evidence []string
	// unprotected is set when it is in use and would be deleted before its successor exists.
	unprotected bool
}

// eachPrediction calls report for each certificate that Terraform would or may replace, for a cause that is wanted.
func eachPrediction(p *check.Pass, source *declared.Source, wanted func(cause string) bool, report func(*declared.Resource, *prediction, casualties)) {
	p.GapUnevaluated(resourceType)
	dating, records := date(source), countedRecords(source)
	for _, r := range source.Resources {
		if r.Type != resourceType {
			continue
		}
		result, err := predict(p, r, dating.of(r))
		if result != nil && wanted(result.cause) {
			lost, lostErr := casualtiesOf(p, r, records)
			if !errors.Is(lostErr, problem.ErrNotFound) { // what an old state or plan says of a certificate that has gone is dropped
				report(r, result, lost)
				err = errors.Join(err, lostErr)
			}
		}
		p.DoneWith(r, err)
	}
}

var countIndex = regexp.MustCompile(`\[\d+\]$`)

// countedRecords gives the address of each DNS record that is made with count, by its name.
func countedRecords(source *declared.Source) map[string]string {
	records := map[string]string{}
	for _, r := range source.Resources {
		if r.Type == "aws_route53_record" && countIndex.MatchString(r.Address) {
			label, _, _ := strings.Cut(r.State.Text("name"), ".") // which ACM makes unique, and the zone may be left off
			records[label] = countIndex.ReplaceAllString(r.Address, "")
		}
	}
	return records
}

func casualtiesOf(p *check.Pass, r *declared.Resource, records map[string]string) (c casualties, err error) {
	safe := r.CreateBeforeDestroy || r.Declared != nil && r.Declared.CreateBeforeDestroy
	if region, inScope := p.LegacyLive(r); inScope {
		var detail *resource.CertificateDetail
		detail, err = lookUp(region, r.ARN(), func(listed resource.Certificate) bool { return !listed.InUse })
		if err == nil && detail.InUse {
			c.evidence, c.unprotected = []string{"It is in use by " + strings.Join(detail.InUseBy, ", ") + "."}, !safe
		}
	}
	if !safe {
		c.evidence = append(c.evidence, "It has no create_before_destroy. A certificate in use cannot be deleted, so the apply would retry for 20 minutes and fail.")
	}
	if r.Declared != nil && r.Declared.PreventDestroy {
		c.evidence = append(c.evidence, "It has prevent_destroy, so every plan fails instead.")
	}
	var counted []string
	for _, option := range r.State.Blocks("domain_validation_options") {
		if label, _, _ := strings.Cut(option.Text("resource_record_name"), "."); label != "" && records[label] != "" && !slices.Contains(counted, records[label]) {
			counted = append(counted, records[label])
		}
	}
	if counted != nil {
		c.evidence = append(c.evidence, "Its validation records, "+strings.Join(counted, ", ")+", are indexed by count and would be replaced too. Key them by domain_name with for_each.")
	}
	return c, err
}

// contrast gives both lists of names as evidence.
func (result *prediction) contrast() []string {
	has := "ACM has " + result.has.String() + "."
	if result.wants.domain == "" {
		return []string{has}
	}
	return []string{"The configuration has " + result.wants.String() + ".", has}
}

func (n names) String() string {
	return n.domain + " with the names [" + strings.Join(n.sans, ", ") + "]"
}
