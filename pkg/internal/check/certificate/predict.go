package certificate

import (
	"errors"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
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

// forceNewArguments lists the arguments, besides the names, whose change replaces a certificate.
var forceNewArguments = []string{"key_algorithm", "validation_method", "certificate_authority_arn"}

// managedCertificate is one certificate of a source, with what it takes to judge it.
type managedCertificate struct {
	*declared.Resource
	pass     *check.Pass
	source   *declared.Source
	provider providerVersion
	// countedRecords is the source's, from findCountedRecords.
	countedRecords map[string]string
}

// judgeCertificates concludes each certificate of a source. judge is given those that have a future to predict.
func judgeCertificates(p *check.Pass, source *declared.Source, judge func(managedCertificate) (*check.Finding, error)) {
	p.Listed(source.Unlisted(certificateType))
	clues := findProviderClues(source)
	countedRecords := findCountedRecords(source)
	for _, r := range source.Resources {
		if r.Type != certificateType {
			continue
		}
		subject := check.Subject{Declared: r}
		if err := whyNotReplaceable(source, r); err != nil {
			p.Conclude(subject, nil, err)
			continue
		}
		found, err := judge(managedCertificate{
			Resource:       r,
			pass:           p,
			source:         source,
			provider:       clues.versionFor(r),
			countedRecords: countedRecords,
		})
		p.Conclude(subject, found, err)
	}
}

// whyNotReplaceable returns the outcome of a certificate of which no replacement can be predicted, and otherwise nil.
func whyNotReplaceable(source *declared.Source, r *declared.Resource) error {
	inPlan := r.Change != nil
	imported := r.State.Has(resource.IsImported) || r.State.Text("type") == "IMPORTED"
	switch {
	case r.State == nil && source.NoState: // it may exist, in a state that is kept elsewhere
		return source.MissingState()
	case r.State == nil: // it is yet to be made
		return check.ErrNotApplicable
	case inPlan && r.Change.After == nil: // the plan deletes or forgets it
		return check.ErrNotApplicable
	case imported && !inPlan: // its names come from its body, and cannot be configured
		return check.ErrNotApplicable
	}
	return nil
}

// prediction says that Terraform would replace a certificate or, at the confidence "possible", that it may.
type prediction struct {
	cause      string
	confidence finding.Confidence
	provider   providerVersion
	// current is empty where the names are sensitive.
	current names
	// configured quotes the names in the configuration. It is empty where those are not known.
	configured string
	// namesUnknown is set when the names may be what forces a replacement, but the plan does not show them.
	namesUnknown bool
	// evidence is that of causeOther.
	evidence []string
}

// verb says what Terraform does, as surely as the source shows it.
func (p *prediction) verb() string {
	if p.confidence == finding.Confirmed {
		return "plans to replace"
	}
	return "would replace"
}

// namesEvidence sets the configured names beside ACM's.
func (p *prediction) namesEvidence() []string {
	current := "ACM has " + p.current.String() + "."
	if p.configured == "" {
		return []string{current}
	}
	return []string{"The configuration has " + p.configured + ".", current}
}

// predict returns nil for a certificate that shows no sign of being replaced. The error says what could not be seen, and
// may come with a prediction.
func (c managedCertificate) predict() (*prediction, error) {
	switch {
	case c.Change != nil:
		return c.predictFromPlan()
	case c.Tainted:
		return nil, problem.Skip(c.Address + " is tainted, so the next apply replaces it whatever its names are")
	case c.Declared != nil && c.Declared.Arguments != nil:
		return c.predictFromConfiguration()
	}
	stored, known := storedNames(c.Resource)
	if !known {
		return nil, errors.Join(namesUnknown(c.Resource), c.whyNotConfigured())
	}
	return c.riskOfReordering(stored), c.whyNotConfigured()
}

// whyNotConfigured says why a folder has no arguments for a certificate that is in its state. It is nil for a state alone.
func (c managedCertificate) whyNotConfigured() error {
	if c.source.Kind != declared.Folder {
		return nil
	}
	for _, unevaluated := range problem.Split(c.source.Unlisted(certificateType)) {
		block := unevaluated.Resource
		if c.Address == block || strings.HasPrefix(c.Address, block+".") || strings.HasPrefix(c.Address, block+"[") {
			return &unevaluated
		}
	}
	return problem.Skip(c.Address + " is in the state but not in the configuration, so the next apply moves or destroys it")
}

// riskOfReordering is all that can be said without the configured order, or while ACM's order happens to match it.
// ACM promises no order, so a match today proves nothing.
func (c managedCertificate) riskOfReordering(current names) *prediction {
	if !c.provider.orderMayMatter() || !current.canBeReordered() {
		return nil
	}
	return &prediction{
		cause:      causeOrder,
		confidence: finding.Possible,
		provider:   c.provider,
		current:    current,
	}
}

// forceNewChanges has a sentence for each of forceNewArguments that differs between the state and arguments.
func (c managedCertificate) forceNewChanges(arguments *declared.Attributes) []string {
	var changes []string
	for _, name := range forceNewArguments {
		before := c.State.Text(name)
		after := arguments.Text(name)
		bothKnown := before != "" && after != ""
		if bothKnown && before != after && !c.Ignores(name) {
			changes = append(changes, name+" changes from "+before+" to "+after+".")
		}
	}
	return changes
}
