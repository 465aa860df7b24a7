package addon

import (
	"encoding/json"
	"slices"
	"sort"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// IncompatibleVersion finds add-on versions that EKS does not offer for the cluster's Kubernetes version.
var IncompatibleVersion = define("addon-incompatible-version", false, func(s subject) (*check.LegacyFinding, error) {
	offered, err := resource.AddonVersions.Get(s.region, s.Name, s.cluster.Version)
	// An empty list says nothing of this version: the add-on may be withdrawn, or not yet listed.
	if len(offered) == 0 || slices.ContainsFunc(offered, func(v resource.AddonVersion) bool { return v.Version == s.Version }) {
		return nil, problem.UnlessNotFound(err)
	}
	target := slices.MaxFunc(offered, func(a, b resource.AddonVersion) int { return compareVersions(a.Version, b.Version) }).Version
	if i := slices.IndexFunc(offered, func(v resource.AddonVersion) bool { return v.Default }); i >= 0 {
		target = offered[i].Version
	}
	f := newFinding("", finding.Medium, finding.Confirmed, "runs "+s.Version+", which EKS does not offer for Kubernetes "+s.cluster.Version+".")
	f.Fix.Summary = "Update it to " + target + ". Read its release notes first: some add-ons must go one minor version at a time."
	if fits, why, err := s.configurationFits(target); !fits {
		f.Fix.Summary += " " + why
		return f, unlessUndecided(err)
	}
	f.Fix.CLI = s.updateCommand("--addon-version", target)
	f.Fix.Terraform = snippet.HCL("addon_version = %s", snippet.Quote(target))
	return f, nil
})

// configurationFits reports whether another version would accept the add-on's configuration, and if not, why.
func (s subject) configurationFits(version string) (fits bool, why string, err error) {
	whole, readable := s.Configuration.Whole()
	if readable && len(whole) == 0 {
		return true, "", nil
	}
	schema, err := loadSchema(s.region, s.Name, version)
	if err != nil || !readable {
		return false, "Its configuration could not be checked against that version.", err
	}
	text, _ := json.Marshal(whole)
	if err := schema.validate(text); err != nil {
		return false, "Change its configuration in the same update, since that version refuses it: " + err.Error() + ".", nil
	}
	return true, "", nil
}

// firstVersionFor returns the oldest later version for this cluster that takes tolerations for a workload, or "".
// Keys are added and kept, so a binary search reads few schemas.
func (s subject) firstVersionFor(w workload) (string, error) {
	offered, err := resource.AddonVersions.Get(s.region, s.Name, s.cluster.Version)
	var later []string
	for _, v := range offered {
		if compareVersions(v.Version, s.Version) > 0 {
			later = append(later, v.Version)
		}
	}
	slices.SortFunc(later, compareVersions)
	i := sort.Search(len(later), func(i int) bool {
		if err != nil {
			return true
		}
		schema, schemaErr := loadSchema(s.region, s.Name, later[i])
		if schemaErr != nil {
			err = unlessUndecided(schemaErr)
			return false
		}
		if _, isKnown := known[s.Name]; !isKnown {
			return len(schema.sections) > 0
		}
		specs, _ := specsOf(s.region, s.Name, later[i]) // it reads only the table
		return slices.ContainsFunc(specs, func(then spec) bool { return then.name == w.name && slices.Contains(schema.sections, then.section) })
	})
	if err != nil || i == len(later) {
		return "", problem.UnlessNotFound(err)
	}
	return later[i], nil
}
