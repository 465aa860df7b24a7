package certificate

import (
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

const (
	resourceType = "aws_acm_certificate"
	domainKey    = "domain_name"
	namesKey     = "subject_alternative_names"
)

// era is a range of AWS provider versions that treat a certificate's names alike.
type era int

const (
	// eitherEra is 2.65 to 3.37, which write the same attributes on both sides of the fix.
	eitherEra era = iota
	// listEra, before 3.0, holds the names as a list, so their order forces replacement.
	listEra
	// setEra, up to 4.11, holds a set but drops domain_name from it on each read.
	setEra
	// modernEra, from 4.12, adds domain_name to the set itself.
	modernEra
)

// provider is an era and the evidence for it.
type provider struct {
	era      era
	evidence string
}

var (
	firstSet    = version.Must(version.NewVersion("3.0.0"))
	firstModern = version.Must(version.NewVersion("4.12.0"))
)

// dating tells which provider will next plan a source's certificates.
type dating struct {
	// locked comes from the lock file and wins. hint comes from the rest of the source, and breaks a tie.
	locked, hint provider
}

func date(source *declared.Source) dating {
	d := dating{hint: hint(source)}
	if locked, err := version.NewVersion(source.Locked["aws"]); err == nil {
		d.locked = provider{modernEra, "The lock file has AWS provider " + locked.String() + "."}
		if locked.LessThan(firstSet) {
			d.locked.era = listEra
		} else if locked.LessThan(firstModern) {
			d.locked.era = setEra
		}
	}
	return d
}

// of dates the provider by the keys that it wrote, unless the lock file has said.
func (d dating) of(r *declared.Resource) provider {
	switch {
	case d.locked.era != eitherEra:
		return d.locked
	case r.State.Has(resource.HasValidationOption):
		return provider{modernEra, "Its state has validation_option, so the AWS provider is 4.12 or later."}
	case r.State.Has("tags_all"):
		return provider{setEra, "Its state has tags_all but no validation_option, so the AWS provider is from 3.38 to 4.11."}
	case !r.State.Has("status") && d.hint.era != setEra:
		return provider{listEra, "Its state has no status, so the AWS provider is older than 2.65."}
	}
	return d.hint
}

func hint(source *declared.Source) provider {
	const older = ", which only an AWS provider before 3.0 does."
	if source.HasTagsAll {
		return provider{setEra, "Other resources in this state have tags_all, so the AWS provider is 3.38 or later."}
	}
	if source.StateVersion == 3 {
		return provider{listEra, "The state is of version 3, whose Terraform cannot install AWS provider 3.0."}
	}
	found := provider{eitherEra, "The state does not show whether the AWS provider is older than 3.0."}
	for _, r := range source.Resources {
		names, _ := r.State.Texts(namesKey)
		switch zone := r.State.Text("name"); {
		case r.Type == resourceType && !slices.IsSorted(names):
			return provider{listEra, "The state holds the names of " + r.Address + " unsorted" + older}
		case r.Type != "aws_route53_zone" || zone == "":
		case strings.HasSuffix(zone, ".") || r.State.Has("vpc_id"):
			return provider{listEra, "The state holds " + r.Address + " with a final dot or a vpc_id" + older}
		default:
			found = provider{setEra, "The state holds the name of " + r.Address + " with no final dot, so the AWS provider is 3.0 or later."}
		}
	}
	return found
}
