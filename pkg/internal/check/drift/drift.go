// Package drift checks Terraform sources: against what is live, and for what Terraform itself would warn of.
package drift

import (
	"cmp"
	"errors"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/live"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// comparers look a resource up and note its differences. ErrNotFound means that it has been deleted.
var comparers = map[string]func(*comparison, inventory.Reader) error{
	"aws_acm_certificate": compareCertificate,
	"aws_eks_addon":       compareAddon,
	"aws_eks_node_group":  compareNodegroup,
	"aws_launch_template": compareTemplate,
}

// Drift finds resources that are not as their state has them.
var Drift = &check.Check{ID: "terraform-drift", Source: func(p *check.Pass, source *declared.Source) {
	if p.Inapplicable = source.Kind == declared.Plan; p.Inapplicable { // a plan's prior state is stale as soon as it is applied
		return
	}
	p.Gap("", source.MissingState())
	for _, r := range source.Resources {
		compare := comparers[r.Type]
		if compare == nil || r.Tainted {
			continue
		}
		region, inScope := p.LegacyLive(r)
		if !inScope {
			continue
		}
		c := &comparison{resource: r}
		err := compare(c, region)
		f := finding.Finding{Severity: finding.Medium, Confidence: finding.Confirmed, Fix: finding.Fix{CLI: snippet.Shell("terraform", "plan", "-target="+r.Address)}}
		if errors.Is(err, problem.ErrNotFound) {
			f.Cause, f.Summary, err = "deleted", r.Address+" is in the Terraform state, but no longer exists.", nil
			f.Fix.Summary = "Apply to make it again. If it was deleted on purpose, take it out of the configuration first."
		} else if len(c.changed) > 0 {
			f.Cause, f.Evidence, f.Summary = "changed", c.evidence, r.Address+" was changed outside Terraform: "+strings.Join(c.changed, ", ")+"."
			f.Fix.Summary = "To keep the change, put it in the configuration and apply. Otherwise the next apply undoes it, wherever the configuration sets that argument."
		}
		if f.Cause != "" {
			p.ReportOn(r, check.LegacyFinding{Finding: f})
		}
		p.DoneWith(r, err)
	}
}}

func compareCertificate(c *comparison, region inventory.Reader) error {
	detail, err := resource.CertificateDetails.Get(region, c.resource.ARN())
	if err != nil {
		return err
	}
	c.live = live.CertificateDetail(detail)
	c.ifBothSet("key_algorithm", "validation_method", "certificate_authority_arn", "options.certificate_transparency_logging_preference")
	// Providers differ in whether they store the domain among the names, and ACM in the case of both.
	domain := c.resource.State.Text("domain_name")
	if stored, known := c.resource.State.Texts("subject_alternative_names"); known && domain != "" {
		c.note("domain_name", nameSet(domain), nameSet(detail.Domain))
		c.note("subject_alternative_names", nameSet(append(stored, domain)...), nameSet(append([]string{detail.Domain}, detail.Names...)...))
	}
	return c.tags(func() (map[string]string, error) { return resource.CertificateTags.Get(region, detail.ARN) })
}

// member returns the cluster and the name in an add-on's or node group's ARN, which ends in kind/cluster/name/id.
func member(r *declared.Resource) (cluster, name string, err error) {
	parts := strings.Split(r.ARN(), "/")
	if len(parts) < 3 {
		return "", "", problem.Undecided("its ARN names no cluster")
	}
	return parts[1], parts[2], nil
}

func compareAddon(c *comparison, region inventory.Reader) error {
	cluster, name, err := member(c.resource)
	if err != nil {
		return err
	}
	addon, err := resource.ComparableAddons.Get(region, cluster, name)
	if err != nil {
		return err
	}
	c.live = live.Addon(cluster, addon)
	c.ifBothSet("addon_version")
	c.arguments("service_account_role_arn")
	if stored := c.resource.State.Configuration; stored != nil && (stored.Unparsable || addon.Configuration.Unparsable) {
		err = &problem.Problem{Reason: finding.Unreadable, Detail: "configuration_values is neither a JSON nor a YAML object"}
	} else if stored != nil {
		c.entries("configuration_values", stored.Settings, addon.Configuration.Settings)
	}
	return errors.Join(err, c.tags(func() (map[string]string, error) { return addon.Tags, nil }))
}

func compareNodegroup(c *comparison, region inventory.Reader) error {
	cluster, name, err := member(c.resource)
	if err != nil {
		return err
	}
	group, err := resource.Nodegroups.Get(region, cluster, name)
	if err != nil {
		return err
	}
	c.live = live.Nodegroup(cluster, group)
	c.ifBothSet("ami_type", "version", "release_version", "capacity_type", "instance_types", "disk_size", "node_role_arn", "subnet_ids", "launch_template.id")
	c.arguments("labels", "taint", "scaling_config.min_size", "scaling_config.max_size") // desired_size is meant to move
	if stored, _ := at(c.resource.State.Values.Legacy(), "launch_template.version"); !strings.HasPrefix(canonical(stored), "$") {
		c.ifBothSet("launch_template.version") // EKS turns $Latest and $Default into a number
	}
	return c.tags(func() (map[string]string, error) { return group.Tags, nil })
}

func compareTemplate(c *comparison, region inventory.Reader) error {
	state := c.resource.State
	_, id, _ := strings.Cut(c.resource.ARN(), "/")
	latest, latestErr := resource.TemplateVersions.Get(region, id, resource.LatestVersion)
	standard, standardErr := resource.TemplateVersions.Get(region, id, resource.DefaultVersion)
	if err := cmp.Or(latestErr, standardErr); err != nil {
		return err
	}
	c.live = live.Template(region, latest, standard.Number)
	c.ifBothSet("default_version", "metadata_options.http_endpoint", "metadata_options.http_tokens", "metadata_options.http_put_response_hop_limit")
	content := []string{"instance_type", "key_name", "vpc_security_group_ids", "network_interfaces", "block_device_mappings"}
	if !strings.HasPrefix(state.Text("image_id"), resource.SSMReference) { // which is read resolved, and is meant to move
		content = append(content, "image_id")
	}
	// A version cannot be edited. So on the same one, a value that only one side has is a difference of form.
	if canonical(state.Values.Legacy()["latest_version"]) == canonical(c.live["latest_version"]) {
		c.ifBothSet(content...)
	} else {
		c.arguments(content...)
		if state.UserData != nil {
			c.note("user_data", hidden(state.UserDataHash), hidden(latest.UserDataHash))
		}
	}
	if len(c.changed) > 0 {
		c.ifBothSet("latest_version")
	}
	return c.tags(func() (map[string]string, error) { return resource.TemplateTags.Get(region, id) })
}
