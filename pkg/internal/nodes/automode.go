package nodes

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// autoModePool is a node pool of EKS Auto Mode. AWS owns its image and user data, so it is only a place to run.
type autoModePool struct {
	Info
	// name is that of a built-in pool. It is empty for the group that stands for any custom pools, which EKS does not list.
	name string
}

func listAutoModePools(r inventory.Reader, c *resource.Cluster) ([]autoModePool, error) {
	if !c.AutoMode {
		return nil, nil
	}
	pools := []autoModePool{{
		Info: Info{
			Title:   "A custom Auto Mode pool of cluster " + c.Name,
			ARN:     c.ARN,
			Part:    "auto-mode",
			Region:  r,
			Cluster: c,
		},
	}}
	for _, name := range c.AutoModePools {
		pools = append(pools, autoModePool{
			Info: Info{
				Title:   title("Auto Mode pool", name, c),
				ARN:     c.ARN,
				Part:    "auto-mode/" + name,
				Region:  r,
				Cluster: c,
			},
			name: name,
		})
	}
	return pools, nil
}

func (p autoModePool) Capacity() (Capacity, error) {
	if p.name == "" {
		return Capacity{OutOfSight: "Auto Mode may have custom node pools, which are out of sight."}, nil
	}
	node := &Node{
		Name: "Auto Mode pool " + p.name,
		Labels: map[string]string{
			ComputeTypeLabel:     "auto",
			corev1.LabelOSStable: "linux",
			nodePoolLabel:        p.name,
		},
	}
	if p.name == "system" {
		node.Taints = []taint.Taint{{Key: "CriticalAddonsOnly", Effect: string(corev1.TaintEffectNoSchedule)}}
	}
	return Capacity{Node: node}, nil
}
