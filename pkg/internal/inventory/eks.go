package inventory

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/validate/content"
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
	Name               string            `json:"name"`
	ARN                string            `json:"arn"`
	Version            string            `json:"version"`
	Status             string            `json:"status"`
	Namespace          string            `json:"namespace,omitempty"`
	ServiceAccountRole string            `json:"service_account_role,omitempty"`
	Issues             []Issue           `json:"issues,omitempty"`
	Configuration      Configuration     `json:"configuration,omitzero"`
	Tags               map[string]string `json:"tags,omitempty"`
}

// Taint is a node taint, with its effect in Kubernetes' spelling.
type Taint struct {
	Key    string `json:"key"`
	Value  string `json:"value,omitempty"`
	Effect string `json:"effect"`
}

// String writes the taint as kubectl does.
func (t Taint) String() string {
	if t.Value == "" {
		return t.Key + ":" + t.Effect
	}
	return t.Key + "=" + t.Value + ":" + t.Effect
}

// effects pairs EKS's spelling of each taint effect with Kubernetes'.
var effects = [][2]string{{"NO_SCHEDULE", "NoSchedule"}, {"NO_EXECUTE", "NoExecute"}, {"PREFER_NO_SCHEDULE", "PreferNoSchedule"}}

// KubernetesEffect translates EKS's spelling of an effect. Any other text is returned as it is.
func KubernetesEffect(effect string) string {
	for _, pair := range effects {
		if pair[0] == effect {
			return pair[1]
		}
	}
	return effect
}

// EKSEffect is the reverse of KubernetesEffect.
func EKSEffect(effect string) string {
	for _, pair := range effects {
		if pair[1] == effect {
			return pair[0]
		}
	}
	return effect
}

// ParseTaint reads key=value:Effect or key:Effect, with the effect in either spelling.
func ParseTaint(text string) (Taint, error) {
	pair, effect, _ := strings.Cut(strings.TrimSpace(text), ":")
	key, value, _ := strings.Cut(pair, "=")
	t := Taint{Key: key, Value: value, Effect: KubernetesEffect(effect)}
	if EKSEffect(t.Effect) == t.Effect || len(content.IsLabelKey(key))+len(content.IsLabelValue(value)) > 0 {
		return Taint{}, fmt.Errorf("%q is not a taint: write key=value:Effect or key:Effect, with NoSchedule, NoExecute or PreferNoSchedule", text)
	}
	return t, nil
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
	Taints         []Taint           `json:"taints,omitempty"`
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
