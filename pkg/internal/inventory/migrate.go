package inventory

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// version1Release is what the release that wrote version 1 had. The format itself does not say.
var version1Release = Release{
	Checks: strings.Fields(`
		addon-untolerated-taint addon-daemonset-gap addon-invalid-toleration addon-degraded addon-incompatible-version
		cert-san-order cert-replacement cert-expiring
		nodegroup-os-eol nodegroup-ami-deprecated nodegroup-ami-unavailable nodegroup-template-outdated
		nodegroup-template-missing nodegroup-template-edited nodegroup-launch-configuration nodegroup-user-data
		nodegroup-release-outdated nodegroup-version-skew nodegroup-degraded nodegroup-security-group
		terraform-drift terraform-deprecated-type terraform-failed-condition
		compliance-eks.1 compliance-eks.2 compliance-eks.8 compliance-acm.2
		compliance-ec2.25 compliance-ec2.170 compliance-ec2.181`),
	Lookups: strings.Fields(`
		cluster_names clusters cluster_versions fargate_profile_names fargate_profiles kube_nodes kube_workloads
		addon_names addons comparable_addons addon_schemas addon_versions
		nodegroup_names nodegroups auto_scaling_groups launch_configurations karpenter_pools
		templates template_versions template_tags images source_images parameters
		certificates certificate_details certificate_tags instances instance_types volumes`),
}

// version1Source holds the fields of a source that version 2 replaced.
type version1Source struct {
	Ignored          bool `json:"ignored"`
	FailedConditions []struct {
		Address  string   `json:"address"`
		Messages []string `json:"messages"`
	} `json:"failed_conditions"`
}

// migrateVersion1 completes saved, which was decoded from data as if that were of today's version.
func migrateVersion1(saved *Saved, data []byte) error {
	var old struct {
		Inventories []struct {
			Source version1Source `json:"source"`
		} `json:"inventories"`
	}
	if err := json.Unmarshal(data, &old); err != nil {
		return fmt.Errorf("not a saved inventory: %w", err)
	}
	saved.Release = version1Release
	for i, inv := range saved.Inventories {
		for _, region := range inv.Regions {
			for _, lookup := range []string{"kube_nodes", "kube_workloads"} {
				if answers := region.tables[lookup]; answers != nil {
					answers.notFoundMeansNotAllowed()
				}
			}
		}
		if inv.Source != nil {
			old.Inventories[i].Source.migrate(inv.Source)
		}
	}
	return nil
}

// notFoundMeansNotAllowed reads a table of version 1, which had one word for both.
func (t *answers[V]) notFoundMeansNotAllowed() {
	for key, a := range *t {
		if a.NotFound {
			(*t)[key] = answer[V]{NotAllowed: true}
		}
	}
}

func (old version1Source) migrate(source *declared.Source) {
	source.Remote = !job.IsLocal(source.Location)
	if old.Ignored {
		source.Skipped = "it is neither a Terraform state nor a plan"
	}
	for _, failed := range old.FailedConditions {
		source.Conditions = append(source.Conditions, declared.Condition{
			Address:  failed.Address,
			Status:   declared.ConditionFailed,
			Messages: failed.Messages,
		})
	}
	// Version 1 told of a missing state with an entry for each type that the folder mentions.
	tellsOfMissingState := func(part declared.Unevaluated) bool { return part.Address == "" && part.Type != "" }
	source.NoState = slices.ContainsFunc(source.Unevaluated, tellsOfMissingState)
	source.Unevaluated = slices.DeleteFunc(source.Unevaluated, tellsOfMissingState)
}
