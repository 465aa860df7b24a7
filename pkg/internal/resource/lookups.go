package resource

import "github.com/driftwatch/driftwatch/pkg/internal/inventory"

// The kinds of look-up. Each comment gives the parts of the key, where there is one.
var (
	ClusterNames = inventory.NewLookup[[]string]("cluster_names")
	// Clusters: cluster.
	Clusters = inventory.NewLookup[*Cluster]("clusters")
	// AddonNames: cluster.
	AddonNames = inventory.NewLookup[[]string]("addon_names")
	// Addons: cluster, add-on.
	Addons = inventory.NewLookup[*Addon]("addons")
	// AddonSchemas: add-on, version.
	AddonSchemas = inventory.NewLookup[string]("addon_schemas")
	// NodegroupNames: cluster.
	NodegroupNames = inventory.NewLookup[[]string]("nodegroup_names")
	// Nodegroups: cluster, node group.
	Nodegroups = inventory.NewLookup[*Nodegroup]("nodegroups")
	// TemplateVersions: template id, and a version number, DefaultVersion or LatestVersion.
	TemplateVersions = inventory.NewLookup[*TemplateVersion]("template_versions")
	// Images: image id.
	Images       = inventory.NewLookup[*Image]("images")
	Certificates = inventory.NewLookup[[]Certificate]("certificates")
	// TemplateTags: template id.
	TemplateTags = inventory.NewLookup[map[string]string]("template_tags")
	// LaunchConfigurations: name.
	LaunchConfigurations = inventory.NewLookup[*Launch]("launch_configurations")
	// SourceImages: region, image id. It follows an image that was copied from another region.
	SourceImages      = inventory.NewLookup[*Image]("source_images")
	AutoScalingGroups = inventory.NewLookup[[]*AutoScalingGroup]("auto_scaling_groups")
	KarpenterPools    = inventory.NewLookup[[]KarpenterPool]("karpenter_pools")
	// Parameters: the name of an SSM parameter that holds an image's id or release.
	Parameters      = inventory.NewLookup[string]("parameters")
	ClusterVersions = inventory.NewLookup[[]ClusterVersion]("cluster_versions")
	// AddonVersions: add-on, Kubernetes version.
	AddonVersions = inventory.NewLookup[[]AddonVersion]("addon_versions")
	// FargateProfileNames: cluster.
	FargateProfileNames = inventory.NewLookup[[]string]("fargate_profile_names")
	// FargateProfiles: cluster, profile.
	FargateProfiles = inventory.NewLookup[*FargateProfile]("fargate_profiles")
	// KubeNodes: cluster. It is "not allowed" for a cluster whose API may not be read.
	KubeNodes = inventory.NewLookup[[]KubeNode]("kube_nodes")
	// KubeWorkloads: cluster, namespace.
	KubeWorkloads = inventory.NewLookup[[]KubeWorkload]("kube_workloads")
	// CertificateDetails: ARN.
	CertificateDetails = inventory.NewLookup[*CertificateDetail]("certificate_details")
	// CertificateTags: ARN.
	CertificateTags = inventory.NewLookup[map[string]string]("certificate_tags")
	// ComparableAddons: cluster, add-on. It is an add-on whose configuration has its Settings.
	ComparableAddons = inventory.NewLookup[*Addon]("comparable_addons")
	Templates        = inventory.NewLookup[[]Template]("templates")
	Instances        = inventory.NewLookup[[]Instance]("instances")
	Volumes          = inventory.NewLookup[[]Volume]("volumes")
	// InstanceTypes: name.
	InstanceTypes = inventory.NewLookup[*InstanceType]("instance_types")
)
