package inventory

// Region holds every look-up made in one region of one account.
type Region struct {
	Partition string `json:"partition"`
	Account   string `json:"account"`
	Name      string `json:"name"`
	// AccountName is set in a source's regions, which may be of several accounts.
	AccountName string `json:"account_name,omitempty"`
	// Closed is set when every call made here met a service control policy.
	Closed bool `json:"closed,omitempty"`
	memo   map[string]any

	ClusterNames         Table[[]string]            `json:"cluster_names,omitempty"`
	Clusters             Table[*Cluster]            `json:"clusters,omitempty"`
	AddonNames           Table[[]string]            `json:"addon_names,omitempty"`
	Addons               Table[*Addon]              `json:"addons,omitempty"`
	AddonSchemas         Table[string]              `json:"addon_schemas,omitempty"`
	NodegroupNames       Table[[]string]            `json:"nodegroup_names,omitempty"`
	Nodegroups           Table[*Nodegroup]          `json:"nodegroups,omitempty"`
	TemplateVersions     Table[*TemplateVersion]    `json:"template_versions,omitempty"`
	Images               Table[*Image]              `json:"images,omitempty"`
	Certificates         Table[[]Certificate]       `json:"certificates,omitempty"`
	TemplateTags         Table[map[string]string]   `json:"template_tags,omitempty"`
	LaunchConfigurations Table[*Launch]             `json:"launch_configurations,omitempty"`
	SourceImages         Table[*Image]              `json:"source_images,omitempty"`
	AutoScalingGroups    Table[[]*AutoScalingGroup] `json:"auto_scaling_groups,omitempty"`
	KarpenterPools       Table[[]KarpenterPool]     `json:"karpenter_pools,omitempty"`
	Parameters           Table[string]              `json:"parameters,omitempty"`
	ClusterVersions      Table[[]ClusterVersion]    `json:"cluster_versions,omitempty"`
	AddonVersions        Table[[]AddonVersion]      `json:"addon_versions,omitempty"`
	FargateProfileNames  Table[[]string]            `json:"fargate_profile_names,omitempty"`
	FargateProfiles      Table[*FargateProfile]     `json:"fargate_profiles,omitempty"`
	KubeNodes            Table[[]KubeNode]          `json:"kube_nodes,omitempty"`
	KubeWorkloads        Table[[]KubeWorkload]      `json:"kube_workloads,omitempty"`
	CertificateDetails   Table[*CertificateDetail]  `json:"certificate_details,omitempty"`
	CertificateTags      Table[map[string]string]   `json:"certificate_tags,omitempty"`
	ComparableAddons     Table[*Addon]              `json:"comparable_addons,omitempty"`
	Templates            Table[[]Template]          `json:"templates,omitempty"`
	Instances            Table[[]Instance]          `json:"instances,omitempty"`
	Volumes              Table[[]Volume]            `json:"volumes,omitempty"`
	InstanceTypes        Table[*InstanceType]       `json:"instance_types,omitempty"`
}

// The kinds of look-up. Each comment gives the parts of the key, where there is one.
var (
	ClusterNames = kind("cluster_names", func(r *Region) *Table[[]string] { return &r.ClusterNames })
	// Clusters: cluster.
	Clusters = kind("clusters", func(r *Region) *Table[*Cluster] { return &r.Clusters })
	// AddonNames: cluster.
	AddonNames = kind("addon_names", func(r *Region) *Table[[]string] { return &r.AddonNames })
	// Addons: cluster, add-on.
	Addons = kind("addons", func(r *Region) *Table[*Addon] { return &r.Addons })
	// AddonSchemas: add-on, version.
	AddonSchemas = kind("addon_schemas", func(r *Region) *Table[string] { return &r.AddonSchemas })
	// NodegroupNames: cluster.
	NodegroupNames = kind("nodegroup_names", func(r *Region) *Table[[]string] { return &r.NodegroupNames })
	// Nodegroups: cluster, node group.
	Nodegroups = kind("nodegroups", func(r *Region) *Table[*Nodegroup] { return &r.Nodegroups })
	// TemplateVersions: template id, and a version number, DefaultVersion or LatestVersion.
	TemplateVersions = kind("template_versions", func(r *Region) *Table[*TemplateVersion] { return &r.TemplateVersions })
	// Images: image id.
	Images       = kind("images", func(r *Region) *Table[*Image] { return &r.Images })
	Certificates = kind("certificates", func(r *Region) *Table[[]Certificate] { return &r.Certificates })
	// TemplateTags: template id.
	TemplateTags = kind("template_tags", func(r *Region) *Table[map[string]string] { return &r.TemplateTags })
	// LaunchConfigurations: name.
	LaunchConfigurations = kind("launch_configurations", func(r *Region) *Table[*Launch] { return &r.LaunchConfigurations })
	// SourceImages: region, image id. It follows an image that was copied from another region.
	SourceImages      = kind("source_images", func(r *Region) *Table[*Image] { return &r.SourceImages })
	AutoScalingGroups = kind("auto_scaling_groups", func(r *Region) *Table[[]*AutoScalingGroup] { return &r.AutoScalingGroups })
	KarpenterPools    = kind("karpenter_pools", func(r *Region) *Table[[]KarpenterPool] { return &r.KarpenterPools })
	// Parameters: the name of an SSM parameter that holds an image's id or release.
	Parameters      = kind("parameters", func(r *Region) *Table[string] { return &r.Parameters })
	ClusterVersions = kind("cluster_versions", func(r *Region) *Table[[]ClusterVersion] { return &r.ClusterVersions })
	// AddonVersions: add-on, Kubernetes version.
	AddonVersions = kind("addon_versions", func(r *Region) *Table[[]AddonVersion] { return &r.AddonVersions })
	// FargateProfileNames: cluster.
	FargateProfileNames = kind("fargate_profile_names", func(r *Region) *Table[[]string] { return &r.FargateProfileNames })
	// FargateProfiles: cluster, profile.
	FargateProfiles = kind("fargate_profiles", func(r *Region) *Table[*FargateProfile] { return &r.FargateProfiles })
	// KubeNodes: cluster. It is "not found" for a cluster whose API may not be read.
	KubeNodes = kind("kube_nodes", func(r *Region) *Table[[]KubeNode] { return &r.KubeNodes })
	// KubeWorkloads: cluster, namespace.
	KubeWorkloads = kind("kube_workloads", func(r *Region) *Table[[]KubeWorkload] { return &r.KubeWorkloads })
	// CertificateDetails: ARN.
	CertificateDetails = kind("certificate_details", func(r *Region) *Table[*CertificateDetail] { return &r.CertificateDetails })
	// CertificateTags: ARN.
	CertificateTags = kind("certificate_tags", func(r *Region) *Table[map[string]string] { return &r.CertificateTags })
	// ComparableAddons: cluster, add-on. It is an add-on whose configuration has its Settings.
	ComparableAddons = kind("comparable_addons", func(r *Region) *Table[*Addon] { return &r.ComparableAddons })
	Templates        = kind("templates", func(r *Region) *Table[[]Template] { return &r.Templates })
	Instances        = kind("instances", func(r *Region) *Table[[]Instance] { return &r.Instances })
	Volumes          = kind("volumes", func(r *Region) *Table[[]Volume] { return &r.Volumes })
	// InstanceTypes: name.
	InstanceTypes = kind("instance_types", func(r *Region) *Table[*InstanceType] { return &r.InstanceTypes })
)
