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
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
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

func (c *Region) karpenterPools(ctx context.Context, _ string) ([]resource.KarpenterPool, error) {
	type node struct{ cluster, pool, image string }
	filters := append(filter("tag-key", karpenterPoolTag), filter("instance-state-name", "pending", "running")...)
	nodes, err := describeInstances(ctx, c, filters, func(in types.Instance) node {
		if aws.ToBool(value(in.Operator).Managed) { // Auto Mode's, whose images are AWS's concern
			return node{}
		}
		tags := ec2Tags(in.Tags)
		n := node{tags["eks:eks-cluster-name"], tags[karpenterPoolTag], aws.ToString(in.ImageId)}
		for key := range tags {
			if name, ok := strings.CutPrefix(key, resource.ClusterTagPrefix); ok {
				n.cluster = cmp.Or(n.cluster, name)
			}
		}
		return n
	})
	slices.SortFunc(nodes, func(a, b node) int {
		return slices.Compare([]string{a.cluster, a.pool, a.image}, []string{b.cluster, b.pool, b.image})
	})
	pools := []resource.KarpenterPool{}
	for _, n := range slices.Compact(nodes) {
		if last := len(pools) - 1; last >= 0 && pools[last].Cluster == n.cluster && pools[last].Name == n.pool {
			pools[last].Images = append(pools[last].Images, n.image)
		} else if n.cluster != "" {
			pools = append(pools, resource.KarpenterPool{Cluster: n.cluster, Name: n.pool, Images: []string{n.image}})
		}
	}
	return pools, err
}

func (c *Region) instances(ctx context.Context, _ string) ([]resource.Instance, error) {
	return describeInstances(ctx, c, filter("instance-state-name", "pending", "running", "stopping", "stopped"), func(in types.Instance) resource.Instance {
		instance := resource.Instance{
			ID: aws.ToString(in.InstanceId), Type: string(in.InstanceType), Image: aws.ToString(in.ImageId), State: string(value(in.State).Name),
			Zone: aws.ToString(value(in.Placement).AvailabilityZone), Subnet: aws.ToString(in.SubnetId), KeyName: aws.ToString(in.KeyName),
			PublicIP: aws.ToString(in.PublicIpAddress) != "", RootDevice: aws.ToString(in.RootDeviceName), Volumes: map[string]string{}, Tags: ec2Tags(in.Tags),
			SecurityGroups: awsx.Map(in.SecurityGroups, func(g types.GroupIdentifier) string { return aws.ToString(g.GroupId) }),
		}
		if m := in.MetadataOptions; m != nil {
			instance.Metadata = &resource.Metadata{Endpoint: string(m.HttpEndpoint), Tokens: string(m.HttpTokens), HopLimit: int(value(m.HttpPutResponseHopLimit))}
		}
		for _, mapping := range in.BlockDeviceMappings {
			if mapping.Ebs != nil {
				instance.Volumes[aws.ToString(mapping.DeviceName)] = aws.ToString(mapping.Ebs.VolumeId)
			}
		}
		return instance
	})
}

func (c *Region) volumes(ctx context.Context, _ string) ([]resource.Volume, error) {
	pages := ec2.NewDescribeVolumesPaginator(c.ec2(), &ec2.DescribeVolumesInput{MaxResults: aws.Int32(500)})
	return awsx.All(ctx, pages, func(page *ec2.DescribeVolumesOutput) []resource.Volume {
		return awsx.Map(page.Volumes, func(in types.Volume) resource.Volume {
			return resource.Volume{
				ID: aws.ToString(in.VolumeId), Type: string(in.VolumeType), Size: int(value(in.Size)), Zone: aws.ToString(in.AvailabilityZone),
				Encrypted: aws.ToBool(in.Encrypted), KMSKey: aws.ToString(in.KmsKeyId), Tags: ec2Tags(in.Tags),
			}
		})
	})
}

// instanceType is not shared between accounts: what is in the free tier depends on an account's age.
func (c *Region) instanceType(ctx context.Context, name string) (*resource.InstanceType, error) {
	out, err := c.ec2().DescribeInstanceTypes(ctx, &ec2.DescribeInstanceTypesInput{InstanceTypes: []types.InstanceType{types.InstanceType(name)}})
	if awsx.Code(err) == "InvalidInstanceType" || err == nil && len(out.InstanceTypes) == 0 {
		return nil, problem.ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	in := out.InstanceTypes[0]
	return &resource.InstanceType{
		FreeTier: aws.ToBool(in.FreeTierEligible), CurrentGeneration: aws.ToBool(in.CurrentGeneration),
		VCPUs: int(value(value(in.VCpuInfo).DefaultVCpus)), MemoryMiB: int(value(value(in.MemoryInfo).SizeInMiB)),
		Architectures: awsx.Map(value(in.ProcessorInfo).SupportedArchitectures, func(a types.ArchitectureType) string { return string(a) }),
	}, nil
}
