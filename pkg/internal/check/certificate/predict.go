package certificate

import (
	"errors"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// The causes of cert-replacement, and causeOrder, which is cert-san-order's to report.
const (
	causeOrder        = "order"
	causeDomainInSANs = "domain-in-sans"
	causeNameCase     = "name-case"
	causeNamesChanged = "names-changed"
	causeOther        = "other"
)

// forcing lists the other arguments whose change replaces a certificate.
var forcing = []string{"key_algorithm", "validation_method", "certificate_authority_arn"}

// names is a certificate's domain_name and subject_alternative_names.
type names struct {
	domain string
	sans   []string
}

func namesIn(a *declared.Attributes) (n names, known bool) {
	n.domain = a.Text(domainKey)
	n.sans, known = a.Texts(namesKey)
	return n, known
}

// prediction says that Terraform would replace a certificate or, at the confidence "possible", that it may.
type prediction struct {
	cause      string
	confidence finding.Confidence
	provider   provider
	// has is what the certificate has, and wants what the configuration asks for, where that is known.
	has, wants names
	evidence   []string
}

func asSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// meaning is the set of names that a certificate covers, however they are written.
func (n names) meaning() []string {
	return asSet(strings.Fields(strings.ToLower(n.domain + " " + strings.Join(n.sans, " "))))
}

// compare names the difference that a provider would see between what it reads and what is configured, or "".
func compare(era era, has, wants names) string {
	read := slices.DeleteFunc(slices.Clone(has.sans), func(name string) bool { return name == has.domain })
	asked := wants.sans
	if era == modernEra {
		asked = slices.DeleteFunc(slices.Clone(asked), func(name string) bool { return name == wants.domain })
	}
	switch {
	case has.domain == wants.domain && slices.Equal(asSet(read), asSet(asked)):
		if era > listEra || slices.Equal(read, asked) {
			return ""
		} else if len(read) != len(asked) { // a name given twice
			return causeNamesChanged
		}
		return causeOrder
	case !strings.EqualFold(has.domain, wants.domain) || !slices.Equal(has.meaning(), wants.meaning()):
		return causeNamesChanged
	case has.domain == wants.domain && slices.Equal(asSet(append(read, has.domain)), asSet(asked)):
		return causeDomainInSANs
	}
	return causeNameCase
}

// predict judges one certificate at the confidence that its source allows. It returns nil for one that is safe.
func predict(p *check.Pass, r *declared.Resource, by provider) (*prediction, error) {
	switch {
	case r.State == nil || r.Tainted && r.Change == nil:
		return nil, nil
	case r.Change != nil:
		return fromPlan(r, by), nil
	case r.State.Has(resource.IsImported) || r.State.Text("type") == "IMPORTED":
		return nil, nil
	case r.Declared != nil && r.Declared.Arguments != nil:
		return fromConfiguration(p, r, by)
	case r.Declared != nil && r.Ignores(namesKey):
		return nil, nil
	}
	has, _ := namesIn(r.State)
	return atRisk(by, has), nil
}

// atRisk is all that a state can show: it holds ACM's order, not the configured one, and a match today proves nothing.
func atRisk(by provider, has names) *prediction {
	if by.era > listEra || len(resource.ExtraNames(has.domain, has.sans)) < 2 {
		return nil
	}
	return &prediction{cause: causeOrder, confidence: finding.Possible, provider: by, has: has}
}

func fromPlan(r *declared.Resource, by provider) *prediction {
	change := r.Change
	if !change.Replaces() {
		return nil
	}
	result := &prediction{confidence: finding.Confirmed, provider: by}
	result.has, _ = namesIn(r.State)
	wants, known := namesIn(change.After)
	if !known {
		wants.sans = resource.ExtraNames(result.has.domain, result.has.sans)
	}
	forced := change.Reason == "" || change.Reason == "replace_because_cannot_update"
	byNames := change.ReplacedBy == nil || slices.Contains(change.ReplacedBy, namesKey) || slices.Contains(change.ReplacedBy, domainKey)
	if forced && byNames && wants.domain != "" {
		result.wants, result.cause = wants, compare(by.era, result.has, wants)
		// A plan shows a set sorted on both sides. So a difference of order is itself the proof of a list.
		if result.cause == causeOrder {
			result.provider = provider{listEra, "The plan treats the names as a list, which only an AWS provider before 3.0 does."}
		}
	}
	if result.cause == "" {
		result.cause = causeOther
		switch {
		case !forced:
			result.evidence = []string{"The plan gives the reason " + change.Reason + "."}
		case change.ReplacedBy != nil:
			result.evidence = []string{"The plan says that " + strings.Join(change.ReplacedBy, ", ") + " forces it."}
		default:
			result.evidence = changedArguments(r, change.After)
		}
	}
	return result
}

func changedArguments(r *declared.Resource, wants *declared.Attributes) []string {
	var changed []string
	for _, name := range forcing {
		if has, want := r.State.Text(name), wants.Text(name); has != "" && want != "" && has != want && !r.Ignores(name) {
			changed = append(changed, name+" changes from "+has+" to "+want+".")
		}
	}
	return changed
}

func fromConfiguration(p *check.Pass, r *declared.Resource, by provider) (*prediction, error) {
	arguments := r.Declared.Arguments
	has, isLive, err := currentNames(p, r, by.era)
	if errors.Is(err, problem.ErrNotFound) {
		return nil, nil // it is made anew, not replaced, and that is drift
	}
	wants, undecided := configuredNames(r, has, by.era)
	result := &prediction{confidence: finding.Likely, provider: by, has: has, wants: wants, cause: compare(by.era, has, wants)}
	if changed := changedArguments(r, arguments); changed != nil && (result.cause == "" || result.cause == causeOrder) {
		result.cause, result.evidence = causeOther, changed
	}
	err = errors.Join(err, undecided)
	switch {
	case result.cause == causeOrder && (by.era == eitherEra || !isLive):
		result.confidence = finding.Possible
	case result.cause == "" && arguments.Has(namesKey) && !r.Ignores(namesKey):
		return atRisk(by, has), err
	case result.cause == "":
		return nil, err
	}
	return result, err
}

// configuredNames fills in from has whatever is omitted, ignored or unknown, so that it makes no difference.
func configuredNames(r *declared.Resource, has names, era era) (wants names, undecided error) {
	arguments := r.Declared.Arguments
	wants, known := namesIn(arguments)
	for _, name := range append([]string{domainKey, namesKey}, forcing...) {
		if why := r.Declared.Why[name]; why != "" && !r.Ignores(name) {
			undecided = errors.Join(undecided, problem.Undecided(name+" cannot be evaluated: "+why))
		}
	}
	if era <= listEra { // these providers trim a final dot, and later ones refuse it
		wants.domain = strings.TrimSuffix(wants.domain, ".")
		for i, name := range wants.sans {
			wants.sans[i] = strings.TrimSuffix(name, ".")
		}
	}
	if wants.domain == "" || r.Ignores(domainKey) {
		wants.domain = has.domain
	}
	if !known || r.Ignores(namesKey) {
		wants.sans = resource.ExtraNames(has.domain, has.sans)
	}
	return wants, undecided
}

// currentNames returns what the next plan will read: the live names or, where those cannot be had, the state's.
func currentNames(p *check.Pass, r *declared.Resource, era era) (has names, isLive bool, err error) {
	has, _ = namesIn(r.State)
	region, inScope := p.LegacyLive(r)
	if !inScope {
		return has, false, nil
	}
	// The listing's order may not be the one that a provider with a list reads.
	current, err := lookUp(region, r.ARN(), func(resource.Certificate) bool { return era > listEra })
	if err != nil {
		return has, false, err
	}
	if len(current.Names) == 0 || current.MoreNames { // a certificate's names never change, so the state has the rest
		return has, true, nil
	}
	return names{current.Domain, current.Names}, true, nil
}

// lookUp finds a certificate in the region's listing, which serves them all. It describes only one for which the
// listing is not enough, or that is missing from it, since ACM allows few such calls a second.
func lookUp(region inventory.Reader, arn string, enough func(resource.Certificate) bool) (*resource.CertificateDetail, error) {
	listed, err := resource.Certificates.Get(region)
	if err != nil {
		return nil, err
	}
	i, found := slices.BinarySearchFunc(listed, arn, func(c resource.Certificate, arn string) int { return strings.Compare(c.ARN, arn) })
	if found && enough(listed[i]) {
		return &resource.CertificateDetail{Certificate: listed[i]}, nil
	}
	return resource.CertificateDetails.Get(region, arn)
}
