package nodes

import (
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// hybridNodes stands for the machines outside AWS that a cluster admits. No AWS API shows whether there are any.
type hybridNodes struct {
	Info
}

func listHybridNodes(r inventory.Reader, c *resource.Cluster) ([]hybridNodes, error) {
	if !c.HybridNodes {
		return nil, nil
	}
	info := Info{
		Title:   "A hybrid node of cluster " + c.Name,
		ARN:     c.ARN,
		Part:    "hybrid",
		Region:  r,
		Cluster: c,
	}
	return []hybridNodes{{Info: info}}, nil
}

func (hybridNodes) Capacity() (Capacity, error) {
	return Capacity{OutOfSight: "The cluster may have hybrid nodes, which are out of sight."}, nil
}
