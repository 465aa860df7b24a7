package addon

import (
	"errors"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// conflicts is how a fix resolves conflicts. OVERWRITE would also reset whatever was changed by hand, such as a Corefile.
const conflicts = "PRESERVE"

func (s subject) updateCommand(options ...string) string {
	words := []string{"eks", "update-addon", "--cluster-name", s.cluster.Name, "--addon-name", s.Name, "--resolve-conflicts", conflicts}
	if s.ServiceAccountRole != "" {
		words = append(words, "--service-account-role-arn", s.ServiceAccountRole)
	}
	return snippet.AWS(s.region.Name, append(words, options...)...)
}

// tolerate gives a finding the fix that repairs the add-on's tolerations and lifts each block.
// A fix that could not be checked is not offered.
func (s subject) tolerate(f *check.LegacyFinding, lift []block) error {
	byHand := "Mend its tolerations."
	if lift != nil {
		byHand = "Add a toleration for " + listTaints(taintsOf(lift)) + "."
	}
	schema, err := loadSchema(s.region, s.Name, s.Version)
	if err != nil {
		f.Fix.Summary = byHand + " No configuration is offered, since it could not be checked: " + problem.From(err).Detail + "."
		return unlessUndecided(err)
	}
	specs, _ := specsOf(s.region, s.Name, s.Version) // it fails only as loadSchema does
	doc, isWhole := s.Configuration.Whole()
	if !isWhole {
		doc = s.Configuration.Scheduling
	}
	result, err := rewriteFor(schema, specs, doc, lift)
	if impossible, ok := errors.AsType[notConfigurable](err); ok {
		return s.upgradeInstead(f, impossible.workload, byHand)
	}
	f.Evidence = append(f.Evidence, layout(schema, resolve(specs, doc))...)
	switch {
	case err != nil && isWhole:
		f.Fix.Summary = byHand + " No configuration is offered, since " + err.Error() + "."
		return nil
	case err == nil && len(result.changes) == 0:
		f.Fix.Summary = "Its configuration has what it needs, but the workload in the cluster does not: update the add-on with --resolve-conflicts OVERWRITE, which resets whatever was changed by hand."
		return nil
	}
	if s.Configuration.Partial {
		f.SafeFix = &finding.Fix{
			Summary: byHand + " The rest of its configuration may hold secrets and is left out here: this command prints the whole fix from live state.",
			CLI:     snippet.Shell("driftwatch", "scan", "--account", s.region.Account, "--region", s.region.Name, "--check", "addon-*", "--details"),
		}
		if s.terrain().Real {
			f.SafeFix.CLI += " --cluster-access"
		}
		if f.Fix = *f.SafeFix; !isWhole {
			return nil
		}
	}
	values, err := snippet.JSONEncode("configuration_values", result.document)
	f.Fix = finding.Fix{
		Summary:             "Apply this configuration, which " + result.String() + " and keeps the rest.",
		ConfigurationValues: string(result.document),
		CLI:                 s.updateCommand("--configuration-values", string(result.document)),
		Terraform:           snippet.HCL("resolve_conflicts_on_update = %s\n%s", snippet.Quote(conflicts), values),
	}
	return err
}

func (s subject) upgradeInstead(f *check.LegacyFinding, w workload, byHand string) error {
	if f.Cause == "missing-toleration" {
		f.Cause = "not-configurable"
	}
	f.Evidence = append(f.Evidence, s.Name+" "+s.Version+" has no key for the tolerations of "+w.String()+".")
	version, err := s.firstVersionFor(w)
	switch {
	case version != "":
		f.Fix.Summary = "Update the add-on to " + version + ", the first version for this cluster with a key for them. Then: " + byHand
	case err != nil:
		f.Fix.Summary = "Update the add-on to a version with a key for them, or run it on nodes without the taint."
	default:
		f.Fix.Summary = "No version for this cluster has a key for them: take the taint off the nodes that need the add-on, or install it yourself."
	}
	return err
}
