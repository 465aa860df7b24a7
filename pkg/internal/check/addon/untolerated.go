// Package addon checks EKS add-ons: why one is stuck, and the configuration that frees it.
package addon

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// UntoleratedTaint finds add-ons that are unhealthy because no node's taints are tolerated.
var UntoleratedTaint = &check.Check{ID: "addon-untolerated-taint", Region: func(p *check.Pass, r inventory.Reader) {
	for _, c := range p.Clusters(r) {
		addons, err := check.Addons(r, c)
		p.Gap(c.ARN, err)
		for _, a := range addons {
			p.Done(a.ARN, judgeTaints(p, r, c, a))
		}
	}
}}

// deployments gives the key above `tolerations`, and the default list, of each add-on that this check knows.
var deployments = map[string]struct {
	section  string
	defaults []corev1.Toleration
}{
	"coredns":            {"", []corev1.Toleration{criticalOnly, {Key: "node-role.kubernetes.io/control-plane", Effect: "NoSchedule"}}},
	"aws-ebs-csi-driver": {"controller", []corev1.Toleration{criticalOnly, {Operator: "Exists", Effect: "NoExecute", TolerationSeconds: new(int64(300))}}},
}

func judgeTaints(p *check.Pass, r inventory.Reader, c *inventory.Cluster, a *inventory.Addon) error {
	deployment, known := deployments[a.Name]
	if !known || len(a.Issues) == 0 || a.Configuration.Partial || a.Configuration.Scheduling != nil {
		return nil
	}
	groups, err := check.Nodegroups(r, c)
	groups = slices.DeleteFunc(groups, func(g *inventory.Nodegroup) bool { return g.DesiredSize == 0 })
	if err != nil || len(groups) == 0 || slices.ContainsFunc(groups, func(g *inventory.Nodegroup) bool { return len(blocking(deployment.defaults, g.Taints)) == 0 }) {
		return err
	}
	taints := blocking(deployment.defaults, groups[0].Taints)
	document := inventory.Document{"tolerations": append(narrowest(taints), deployment.defaults...)}
	if deployment.section != "" {
		document = inventory.Document{deployment.section: document}
	}
	values, marshalErr := json.Marshal(document)
	terraform, hclErr := snippet.JSONEncode("configuration_values", values)
	schema, schemaErr := loadSchema(r, a.Name, a.Version)
	if err := cmp.Or(marshalErr, hclErr, schemaErr); err != nil {
		return err
	}
	fix := finding.Fix{Summary: "Upgrade the add-on: this version has no key for tolerations."}
	if schema.validate(values) == nil {
		fix = finding.Fix{
			Summary: "Add a toleration for " + listTaints(taints) + ".", ConfigurationValues: string(values), Terraform: terraform,
			CLI: snippet.AWS(r.Name, "eks", "update-addon", "--cluster-name", c.Name, "--addon-name", a.Name, "--resolve-conflicts", "OVERWRITE", "--configuration-values", string(values)),
		}
	}
	p.Report(check.Finding{Finding: finding.Finding{
		Cause: "missing-toleration", Severity: finding.High, Confidence: finding.Likely, Resource: a.ARN, Fix: fix,
		Summary:  "Add-on " + a.Name + " is " + strings.ToLower(a.Status) + " because it tolerates no node's taints.",
		Evidence: []string{"Node group " + groups[0].Name + " has the taint " + listTaints(taints) + "."},
	}})
	return nil
}
