package inventory

// Region holds every look-up made in one region of one account.
type Region struct {
	Partition string `json:"partition"`
	Account   string `json:"account"`
	Name      string `json:"name"`
	// Closed is set when every call made here met a service control policy.
	Closed bool `json:"closed,omitempty"`

	ClusterNames     Table[[]string]         `json:"cluster_names,omitempty"`
	Clusters         Table[*Cluster]         `json:"clusters,omitempty"`
	AddonNames       Table[[]string]         `json:"addon_names,omitempty"`
	Addons           Table[*Addon]           `json:"addons,omitempty"`
	AddonSchemas     Table[string]           `json:"addon_schemas,omitempty"`
	NodegroupNames   Table[[]string]         `json:"nodegroup_names,omitempty"`
	Nodegroups       Table[*Nodegroup]       `json:"nodegroups,omitempty"`
	TemplateVersions Table[*TemplateVersion] `json:"template_versions,omitempty"`
	Images           Table[*Image]           `json:"images,omitempty"`
	Certificates     Table[[]Certificate]    `json:"certificates,omitempty"`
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
)
