package nodes

import (
	"github.com/driftwatch/driftwatch/pkg/internal/fix"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// nodePoolLabel names the pool of a node that Karpenter or Auto Mode made.
const nodePoolLabel = "karpenter.sh/nodepool"

// karpenterPool is a Karpenter NodePool, as its running instances show it. A pool with no nodes is not listed.
type karpenterPool struct {
	Info
	name string
	// images holds those of its running nodes. In a variant there is only one.
	images []string
}

var _ interface {
	Launcher
	ImageInferred
	mixed
} = karpenterPool{}

func listKarpenterPools(r inventory.Reader, c *resource.Cluster) ([]karpenterPool, error) {
	all, err := resource.KarpenterPools.Get(r)
	var pools []karpenterPool
	for _, pool := range all {
		if pool.Cluster != c.Name {
			continue
		}
		pools = append(pools, karpenterPool{
			Info: Info{
				Title:   title("Karpenter pool", pool.Name, c),
				ARN:     c.ARN,
				Part:    "pool/" + pool.Name,
				Region:  r,
				Cluster: c,
			},
			name:   pool.Name,
			images: pool.Images,
		})
	}
	return pools, err
}

func (p karpenterPool) Capacity() (Capacity, error) {
	return Capacity{OutOfSight: "Karpenter runs nodes here whose taints are out of sight: --cluster-access reads them."}, nil
}

func (p karpenterPool) variants() []Group {
	if len(p.images) == 0 {
		return []Group{p}
	}
	var variants []Group
	for _, image := range p.images {
		variant := p
		variant.images = []string{image}
		variants = append(variants, variant)
	}
	return variants
}

func (p karpenterPool) ImageID() (string, error) {
	if len(p.images) == 0 {
		return "", problem.Skip(p.Title + " has no node whose image is known")
	}
	return p.images[0], nil
}

func (p karpenterPool) ImageCaveat() string {
	return "That is the image of its running nodes. The EC2NodeClass, which is out of sight, may already select another."
}

func (p karpenterPool) System() (System, error) { return identifyImageOf(p) }

// UpdateImage names no stack and gives no command: a pool is a Kubernetes object, whoever manages its cluster.
func (p karpenterPool) UpdateImage() (fix.Fix, error) {
	return fix.Fix{
		Summary: "Point amiSelectorTerms, in the EC2NodeClass of pool " + p.name + ", at a current AL2023 or Bottlerocket image, " +
			"and convert its userData if the operating system changes. Karpenter then replaces the nodes.",
	}, nil
}

func (p karpenterPool) LeaveAL2() (fix.Fix, error) { return p.UpdateImage() }
