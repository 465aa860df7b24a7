package resource

import (
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// Cluster is an EKS cluster.
type Cluster struct {
	Name     string `json:"name"`
	ARN      string `json:"arn"`
	Version  string `json:"version"`
	Status   string `json:"status"`
	Endpoint string `json:"endpoint,omitempty"`
	// CertificateAuthority is public: the base64 of the PEM that clients trust.
	CertificateAuthority string   `json:"certificate_authority,omitempty"`
	ServiceCIDR          string   `json:"service_cidr,omitempty"`
	SecurityGroup        string   `json:"security_group,omitempty"`
	Role                 string   `json:"role,omitempty"`
	PublicAccess         bool     `json:"public_access,omitempty"`
	PrivateAccess        bool     `json:"private_access,omitempty"`
	PublicCIDRs          []string `json:"public_cidrs,omitempty"`
	Subnets              []string `json:"subnets,omitempty"`
	Logs                 []string `json:"logs,omitempty"`
	SupportType          string   `json:"support_type,omitempty"`
	AuthenticationMode   string   `json:"authentication_mode,omitempty"`
	// AutoMode is set for an Auto Mode cluster, and AutoModePools names its built-in pools.
	AutoMode      bool              `json:"auto_mode,omitempty"`
	AutoModePools []string          `json:"auto_mode_pools,omitempty"`
	HybridNodes   bool              `json:"hybrid_nodes,omitempty"`
	Tags          map[string]string `json:"tags,omitempty"`
}

// Issue is a health issue as EKS reports it. Codes are an open set.
type Issue struct {
	Code    string `json:"code"`
	Message string `json:"message,omitempty"`
}

// Addon is an EKS add-on installed in a cluster.
type Addon struct {
	Name               string                    `json:"name"`
	ARN                string                    `json:"arn"`
	Version            string                    `json:"version"`
	Status             string                    `json:"status"`
	Namespace          string                    `json:"namespace,omitempty"`
	ServiceAccountRole string                    `json:"service_account_role,omitempty"`
	Issues             []Issue                   `json:"issues,omitempty"`
	Configuration      addonconfig.Configuration `json:"configuration,omitzero"`
	Tags               map[string]string         `json:"tags,omitempty"`
}

// ClusterVersion is EKS's support for one Kubernetes version.
type ClusterVersion struct {
	Version string `json:"version"`
	// Status is STANDARD_SUPPORT, EXTENDED_SUPPORT or UNSUPPORTED.
	Status        string    `json:"status"`
	EndOfStandard time.Time `json:"end_of_standard,omitzero"`
	EndOfExtended time.Time `json:"end_of_extended,omitzero"`
}

// Nodegroup is an EKS managed node group.
type Nodegroup struct {
	Name           string            `json:"name"`
	ARN            string            `json:"arn"`
	Status         string            `json:"status"`
	Version        string            `json:"version"`
	ReleaseVersion string            `json:"release_version,omitempty"`
	AMIType        string            `json:"ami_type,omitempty"`
	CapacityType   string            `json:"capacity_type,omitempty"`
	InstanceTypes  []string          `json:"instance_types,omitempty"`
	DiskSize       int               `json:"disk_size,omitempty"`
	NodeRole       string            `json:"node_role,omitempty"`
	Subnets        []string          `json:"subnets,omitempty"`
	MinSize        int               `json:"min_size"`
	MaxSize        int               `json:"max_size"`
	DesiredSize    int               `json:"desired_size"`
	Labels         map[string]string `json:"labels,omitempty"`
	Taints         []taint.Taint     `json:"taints,omitempty"`
	// Template is the user's own launch template. EKS's copy of it is on the Auto Scaling group.
	Template          *TemplateRef      `json:"template,omitempty"`
	AutoScalingGroups []string          `json:"auto_scaling_groups,omitempty"`
	Issues            []Issue           `json:"issues,omitempty"`
	ModifiedAt        time.Time         `json:"modified_at,omitzero"`
	Tags              map[string]string `json:"tags,omitempty"`
}

// AddonVersion is a version of an add-on that EKS offers for one Kubernetes version.
type AddonVersion struct {
	Version string `json:"version"`
	Default bool   `json:"default,omitempty"`
}

// FargateProfile says which pods run on Fargate.
type FargateProfile struct {
	Name      string            `json:"name"`
	Selectors []FargateSelector `json:"selectors,omitempty"`
}

// FargateSelector selects the pods of a namespace that have all of its labels. Both may hold * and ?.
type FargateSelector struct {
	Namespace string            `json:"namespace"`
	Labels    map[string]string `json:"labels,omitempty"`
}
