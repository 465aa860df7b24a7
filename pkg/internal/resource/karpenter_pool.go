package resource

import (
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// KarpenterPools lists a region's pools that have running instances.
var KarpenterPools = inventory.NewLookup[[]KarpenterPool]("karpenter_pools")

// KarpenterPool is a Karpenter node pool, as the tags of its running instances show it.
type KarpenterPool struct {
	Cluster string   `json:"cluster"`
	Name    string   `json:"name"`
	Images  []string `json:"images"`
}
