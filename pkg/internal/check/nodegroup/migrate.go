package nodegroup

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// successors gives the AL2023 AMI type that stands in for each Amazon Linux 2 one.
// The GPU type has none: it served both NVIDIA and Neuron instances, which AL2023 splits.
var successors = map[string]string{"AL2_x86_64": "AL2023_x86_64_STANDARD", "AL2_ARM_64": "AL2023_ARM_64_STANDARD"}

// replaceGroup is the fix for leaving Amazon Linux 2, which no update of a group can do.
func replaceGroup(g nodes.Group) (finding.Fix, error) {
	reg, regErr := g.Registration()
	fix := finding.Fix{
		Summary:  "A new group is needed: create one on AL2023, then drain and delete this one. If its template names an image, give it this NodeConfig, since AL2023 has no bootstrap.sh.",
		UserData: nodeConfig(g.Cluster, reg.Labels, reg.Taints),
	}
	if reg.Hidden {
		fix.Summary += " Add any taints and labels that the old user data sets out of sight."
	}
	group := ownerIn(g.Tags())
	template, ownerErr := templateOwner(g)
	if group.stack != "" && g.Merged() {
		fix.Summary += " " + group.change("group", "AmiType")
	} else if group.stack != "" && template.stack == "" {
		fix.Summary += " " + group.change("group", "LaunchTemplate")
	}
	if template.stack != "" {
		fix.Summary += " " + template.change("template", "LaunchTemplateData.ImageId and LaunchTemplateData.UserData")
	}
	if group.stack == "" && g.Template == nil && g.Managed != nil {
		fix.CLI = createCommand(g)
	}
	return fix, errors.Join(regErr, ownerErr)
}

// createCommand makes the AL2023 twin of a group that has no template. It is empty where that would take a guess.
func createCommand(g nodes.Group) string {
	old := g.Managed
	amiType, known := successors[old.AMIType]
	if !known || old.NodeRole == "" || len(old.Subnets) == 0 {
		return ""
	}
	const suffix, longestName = "-al2023", 63
	words := slices.Concat([]string{
		"eks", "create-nodegroup", "--cluster-name", g.Cluster.Name, "--nodegroup-name", old.Name[:min(len(old.Name), longestName-len(suffix))] + suffix,
		"--ami-type", amiType, "--node-role", old.NodeRole,
		"--scaling-config", fmt.Sprintf("minSize=%d,maxSize=%d,desiredSize=%d", old.MinSize, old.MaxSize, old.DesiredSize), "--subnets",
	}, old.Subnets)
	if old.CapacityType != "" {
		words = append(words, "--capacity-type", old.CapacityType)
	}
	if old.DiskSize > 0 {
		words = append(words, "--disk-size", fmt.Sprint(old.DiskSize))
	}
	if len(old.InstanceTypes) > 0 {
		words = append(append(words, "--instance-types"), old.InstanceTypes...)
	}
	if len(old.Labels) > 0 {
		labels, _ := json.Marshal(old.Labels)
		words = append(words, "--labels", string(labels))
	}
	if taints := slices.Clone(old.Taints); len(taints) > 0 {
		for i := range taints {
			taints[i].Effect = taint.EKSEffect(taints[i].Effect)
		}
		encoded, _ := json.Marshal(taints)
		words = append(words, "--taints", string(encoded))
	}
	return snippet.AWS(g.Region.Name, words...)
}

// nodeConfig is the whole user data with which an AL2023 image joins a cluster.
func nodeConfig(c *resource.Cluster, labels map[string]string, taints []taint.Taint) string {
	var pairs, texts, flags []string
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		// The first name the old group. The kubelet refuses to start with the second.
		if !strings.HasPrefix(key, "eks.amazonaws.com/") && !strings.HasPrefix(key, "node-role.kubernetes.io/") {
			pairs = append(pairs, key+"="+labels[key])
		}
	}
	for _, taint := range taints {
		texts = append(texts, taint.String())
	}
	if pairs != nil {
		flags = append(flags, "--node-labels="+strings.Join(pairs, ","))
	}
	if texts != nil {
		flags = append(flags, "--register-with-taints="+strings.Join(texts, ","))
	}
	spec := addonconfig.Document{"cluster": map[string]string{
		"name": c.Name, "apiServerEndpoint": c.Endpoint, "certificateAuthority": c.CertificateAuthority, "cidr": c.ServiceCIDR,
	}}
	if flags != nil {
		spec["kubelet"] = map[string][]string{"flags": flags}
	}
	text, _ := yaml.Marshal(addonconfig.Document{"apiVersion": "node.eks.aws/v1alpha1", "kind": "NodeConfig", "spec": spec})
	return string(text)
}
