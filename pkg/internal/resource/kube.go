package resource

import (
	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// KubeNode is a node as the Kubernetes API shows it.
type KubeNode struct {
	Name     string            `json:"name"`
	Labels   map[string]string `json:"labels,omitempty"`
	Taints   []taint.Taint     `json:"taints,omitempty"`
	Cordoned bool              `json:"cordoned,omitempty"`
}

// KubeWorkload is a Deployment or a DaemonSet as the Kubernetes API shows it.
type KubeWorkload struct {
	Name      string `json:"name"`
	DaemonSet bool   `json:"daemon_set,omitempty"`
	// Scheduling holds tolerations, nodeSelector and affinity from its pod template, and nothing else of it.
	Scheduling addonconfig.Document `json:"scheduling,omitempty"`
	// Unscheduled holds the scheduler's distinct messages about its pending pods, sorted.
	Unscheduled []string `json:"unscheduled,omitempty"`
}
