package addon

import (
	_ "embed"
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/fix"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

//go:embed addon-incompatible-version.md
var incompatibleVersionDoc string

// IncompatibleVersion finds add-on versions that EKS does not offer for the cluster's Kubernetes version.
var IncompatibleVersion = &check.Check{
	ID:     "addon-incompatible-version",
	Doc:    incompatibleVersionDoc,
	Region: eachAddon(judgeVersion),
}

func judgeVersion(s subject) (*check.Finding, error) {
	offered, err := s.offeredVersions()
	if errors.Is(err, problem.ErrNotFound) {
		return nil, problem.Skip("EKS lists no version of add-on " + s.Name + " for Kubernetes " + s.cluster.Version)
	}
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(offered, func(v resource.AddonVersion) bool { return v.Version == s.Version }) {
		return nil, nil
	}
	update, err := s.updateTo(defaultVersion(offered))
	return &check.Finding{
		Severity:   finding.Medium,
		Confidence: finding.Confirmed,
		Summary:    "runs " + s.Version + ", which EKS does not offer for Kubernetes " + s.cluster.Version + ".",
		Fix:        s.inStack(update, versionProperty),
	}, err
}

// defaultVersion returns the version that EKS would install or, if it names none, the newest.
func defaultVersion(offered []resource.AddonVersion) string {
	for _, v := range offered {
		if v.Default {
			return v.Version
		}
	}
	return slices.MaxFunc(offered, func(a, b resource.AddonVersion) int { return compareVersions(a.Version, b.Version) }).Version
}

// updateTo gives a command only if the new version is known to accept the add-on's configuration.
func (s subject) updateTo(version string) (fix.Fix, error) {
	summary := "Update it to " + version + ". Read its release notes first: some add-ons must go one minor version at a time."
	update := fix.Fix{
		Summary: summary,
		Command: s.updateCommand("--addon-version", version),
		Edits:   []fix.Edit{{Attribute: "addon_version", Value: cty.StringVal(version)}},
	}
	doc, isWhole := s.Configuration.Whole()
	if isWhole && len(doc) == 0 {
		return update, nil
	}
	schema, err := loadSchema(s.region, s.Name, version)
	if err != nil || !isWhole {
		return fix.Fix{Summary: summary + " Its configuration could not be checked against that version."}, unlessNoSchema(err)
	}
	if refusal := schema.validate(doc); refusal != nil {
		summary += " Change its configuration in the same update, since that version refuses it: " + refusal.Error() + "."
		return fix.Fix{Summary: summary}, nil
	}
	return update, nil
}
