package collect

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func init() {
	register(resource.KarpenterPools, (*Region).karpenterPools)
}

const karpenterPoolTag = "karpenter.sh/nodepool"

// karpenterNode is what an instance tells of its pool. Its cluster is empty where it is to be left out.
type karpenterNode struct{ cluster, pool, image string }

// karpenterPools finds pools by the tags of their instances, so it needs no access to a cluster's API.
func (r *Region) karpenterPools(ctx context.Context, _ string) ([]resource.KarpenterPool, error) {
	nodes, err := describeInstances(ctx, r, toKarpenterNode,
		ec2Filter("tag-key", karpenterPoolTag),
		ec2Filter("instance-state-name", "pending", "running"))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(nodes, func(a, b karpenterNode) int {
		return cmp.Or(cmp.Compare(a.cluster, b.cluster), cmp.Compare(a.pool, b.pool), cmp.Compare(a.image, b.image))
	})
	pools := []resource.KarpenterPool{}
	var previous karpenterNode
	for _, node := range slices.Compact(nodes) {
		if node.cluster == "" {
			continue
		}
		if node.cluster != previous.cluster || node.pool != previous.pool {
			pools = append(pools, resource.KarpenterPool{Cluster: node.cluster, Name: node.pool})
		}
		pool := &pools[len(pools)-1]
		pool.Images = append(pool.Images, node.image)
		previous = node
	}
	return pools, nil
}

func toKarpenterNode(in types.Instance) karpenterNode {
	// Auto Mode's instances have the same tags, but their images are AWS's concern.
	if aws.ToBool(value(in.Operator).Managed) {
		return karpenterNode{}
	}
	tags := ec2Tags(in.Tags)
	node := karpenterNode{
		cluster: tags["eks:eks-cluster-name"],
		pool:    tags[karpenterPoolTag],
		image:   aws.ToString(in.ImageId),
	}
	for key := range tags {
		if name, ok := strings.CutPrefix(key, resource.ClusterTagPrefix); ok {
			node.cluster = cmp.Or(node.cluster, name)
		}
	}
	return node
}
