package collect

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

const karpenterPoolTag = "karpenter.sh/nodepool"

// describeInstances reduces each page as it comes: the SDK's instances are large, and a fleet has many.
func describeInstances[T any](ctx context.Context, c *Region, filters []types.Filter, reduce func(types.Instance) T) ([]T, error) {
	pages := ec2.NewDescribeInstancesPaginator(c.ec2(), &ec2.DescribeInstancesInput{Filters: filters, MaxResults: aws.Int32(500)})
	return awsx.All(ctx, pages, func(page *ec2.DescribeInstancesOutput) (reduced []T) {
		for _, reservation := range page.Reservations {
			reduced = append(reduced, awsx.Map(reservation.Instances, reduce)...)
		}
		return reduced
	})
}

func (c *Region) karpenterPools(ctx context.Context, _ string) ([]inventory.KarpenterPool, error) {
	type node struct{ cluster, pool, image string }
	filters := append(filter("tag-key", karpenterPoolTag), filter("instance-state-name", "pending", "running")...)
	nodes, err := describeInstances(ctx, c, filters, func(in types.Instance) node {
		if aws.ToBool(value(in.Operator).Managed) { // Auto Mode's, whose images are AWS's concern
			return node{}
		}
		tags := ec2Tags(in.Tags)
		n := node{tags["eks:eks-cluster-name"], tags[karpenterPoolTag], aws.ToString(in.ImageId)}
		for key := range tags {
			if name, ok := strings.CutPrefix(key, inventory.ClusterTagPrefix); ok {
				n.cluster = cmp.Or(n.cluster, name)
			}
		}
		return n
	})
	slices.SortFunc(nodes, func(a, b node) int {
		return slices.Compare([]string{a.cluster, a.pool, a.image}, []string{b.cluster, b.pool, b.image})
	})
	pools := []inventory.KarpenterPool{}
	for _, n := range slices.Compact(nodes) {
		if last := len(pools) - 1; last >= 0 && pools[last].Cluster == n.cluster && pools[last].Name == n.pool {
			pools[last].Images = append(pools[last].Images, n.image)
		} else if n.cluster != "" {
			pools = append(pools, inventory.KarpenterPool{Cluster: n.cluster, Name: n.pool, Images: []string{n.image}})
		}
	}
	return pools, err
}
