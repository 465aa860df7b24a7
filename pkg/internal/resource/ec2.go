package resource

import (
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

// The names by which a launch template's versions can be asked for, besides their numbers.
const (
	DefaultVersion = "$Default"
	LatestVersion  = "$Latest"
)

// TemplateRef points at one version of a launch template.
type TemplateRef struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Version is a number, DefaultVersion or LatestVersion.
	Version string `json:"version"`
}

// TemplateVersion is one version of a launch template.
type TemplateVersion struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Number    int64  `json:"number"`
	CreatedBy string `json:"created_by,omitempty"`
	Launch
	InstanceType   string      `json:"instance_type,omitempty"`
	SecurityGroups []string    `json:"security_groups,omitempty"`
	KeyName        string      `json:"key_name,omitempty"`
	UserDataHash   string      `json:"user_data_digest,omitempty"`
	Metadata       *Metadata   `json:"metadata,omitempty"`
	Interfaces     []Interface `json:"interfaces,omitempty"`
	Disks          []Disk      `json:"disks,omitempty"`
	// Prohibited names the settings here that EKS refuses in a managed group's template.
	Prohibited []string `json:"prohibited,omitempty"`
	// Fields has a secret.Hash of each field that is set, to tell which differ between versions.
	Fields map[string]string `json:"fields,omitempty"`
}

// Metadata is the settings of the instance metadata service.
type Metadata struct {
	Endpoint string `json:"endpoint,omitempty"`
	Tokens   string `json:"tokens,omitempty"`
	HopLimit int    `json:"hop_limit,omitempty"`
}

// Interface is a network interface of a launch template. PublicIP is nil where the subnet decides.
type Interface struct {
	PublicIP       *bool    `json:"public_ip,omitempty"`
	SecurityGroups []string `json:"security_groups,omitempty"`
}

// Disk is a block device of a launch template. Encrypted is nil where the snapshot or the account decides.
type Disk struct {
	Device    string `json:"device"`
	EBS       bool   `json:"ebs,omitempty"`
	Encrypted *bool  `json:"encrypted,omitempty"`
	Size      int    `json:"size,omitempty"`
	Type      string `json:"type,omitempty"`
}

// Launch is what a launch template version or a launch configuration starts a node from.
type Launch struct {
	// ImageID starts with SSMReference where EC2 did not resolve it.
	ImageID  string         `json:"image_id,omitempty"`
	UserData userdata.Facts `json:"user_data,omitzero"`
}

// SSMReference is the prefix of an image id that names an SSM parameter.
const SSMReference = "resolve:ssm:"

// AutoScalingGroup is an EC2 Auto Scaling group.
type AutoScalingGroup struct {
	Name string `json:"name"`
	ARN  string `json:"arn"`
	// Template is the group's own, or that of its mixed instances policy. Overrides are the policy's other templates.
	Template            *TemplateRef      `json:"template,omitempty"`
	Mixed               bool              `json:"mixed,omitempty"`
	Overrides           []TemplateRef     `json:"overrides,omitempty"`
	LaunchConfiguration string            `json:"launch_configuration,omitempty"`
	MinSize             int               `json:"min_size"`
	MaxSize             int               `json:"max_size"`
	DesiredSize         int               `json:"desired_size"`
	Subnets             []string          `json:"subnets,omitempty"`
	HealthCheck         string            `json:"health_check,omitempty"`
	Zones               []string          `json:"zones,omitempty"`
	Tags                map[string]string `json:"tags,omitempty"`
}

// KarpenterPool is a Karpenter node pool, as the tags of its running instances show it.
type KarpenterPool struct {
	Cluster string   `json:"cluster"`
	Name    string   `json:"name"`
	Images  []string `json:"images"`
}

// Image is an AMI.
type Image struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	State        string    `json:"state"`
	Owner        string    `json:"owner"`
	OwnerAlias   string    `json:"owner_alias,omitempty"`
	Public       bool      `json:"public,omitempty"`
	Architecture string    `json:"architecture,omitempty"`
	Platform     string    `json:"platform,omitempty"`
	CreatedAt    time.Time `json:"created_at,omitzero"`
	// DeprecatedAt may be in the future: every public image gets a date when it is made.
	DeprecatedAt time.Time `json:"deprecated_at,omitzero"`
	// SourceID and SourceRegion name the image that this one was built or copied from.
	SourceID     string `json:"source_id,omitempty"`
	SourceRegion string `json:"source_region,omitempty"`
}

// ClusterTagPrefix, with a cluster's name after it, is the tag that marks a cluster's own instances and groups.
const ClusterTagPrefix = "kubernetes.io/cluster/"

// EKSNodegroupRole is in the CreatedBy of each template version that EKS makes.
const EKSNodegroupRole = "AWSServiceRoleForAmazonEKSNodegroup"
