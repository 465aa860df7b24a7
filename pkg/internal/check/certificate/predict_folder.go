package certificate

import (
	"errors"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// predictFromConfiguration does what the next plan of a folder will: it reads the certificate, and compares its arguments.
func (c managedCertificate) predictFromConfiguration() (*prediction, error) {
	arguments := c.Declared.Arguments
	unseen := c.unevaluatedArguments()
	predicted := &prediction{
		confidence: finding.Likely,
		provider:   c.provider,
		configured: describeConfigured(arguments),
		evidence:   c.forceNewChanges(arguments),
	}

	// Names that the state hides are not read from ACM either, or a finding would show them.
	var orderIsLive bool
	if stored, known := storedNames(c.Resource); known {
		live, err := c.currentNames(stored)
		unseen = errors.Join(unseen, err)
		if live == nil {
			return nil, unseen
		}
		orderIsLive = live.inProviderOrder
		predicted.current = live.names
		predicted.cause = diffNames(c.provider, live.names, configuredNames(c.Resource, arguments, live.names))
	} else {
		unseen = errors.Join(unseen, namesUnknown(c.Resource))
	}

	namesDiffer := predicted.cause != "" && predicted.cause != causeOrder
	switch {
	case namesDiffer:
	case predicted.evidence != nil:
		predicted.cause = causeOther
	case predicted.cause == causeOrder:
		if c.provider.versions == versionUnknown || !orderIsLive {
			predicted.confidence = finding.Possible
		}
	case arguments.Has(sansArgument) && !c.Ignores(sansArgument):
		return c.riskOfReordering(predicted.current), unseen
	default: // with no SANs configured, the provider keeps whatever ACM has
		return nil, unseen
	}
	return predicted, unseen
}

// unevaluatedArguments says which of the arguments that could force a replacement cannot be compared with the state.
func (c managedCertificate) unevaluatedArguments() error {
	var reasons []error
	for _, name := range slices.Concat([]string{domainArgument, sansArgument}, forceNewArguments) {
		if c.Ignores(name) {
			continue
		}
		hiddenInState := slices.Contains(forceNewArguments, name) && !c.State.Get(name).IsKnown()
		if why := c.Declared.Why[name]; why != "" {
			reasons = append(reasons, problem.Undecided(name+" cannot be evaluated: "+why))
		} else if hiddenInState && c.Declared.Arguments.Has(name) {
			reasons = append(reasons, problem.Skip("the "+name+" of "+c.Address+" is sensitive"))
		}
	}
	return errors.Join(reasons...)
}
