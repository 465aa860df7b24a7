package collect

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

func (c *Region) clusterNames(ctx context.Context, _ string) ([]string, error) {
	return awsx.All(ctx, eks.NewListClustersPaginator(c.eks(), &eks.ListClustersInput{}),
		func(page *eks.ListClustersOutput) []string { return page.Clusters })
}

func (c *Region) cluster(ctx context.Context, name string) (*resource.Cluster, error) {
	out, err := c.eks().DescribeCluster(ctx, &eks.DescribeClusterInput{Name: &name})
	if err != nil {
		return nil, orNotFound(err)
	}
	in := value(out.Cluster)
	network, compute, vpc := value(in.KubernetesNetworkConfig), value(in.ComputeConfig), value(in.ResourcesVpcConfig)
	cluster := &resource.Cluster{
		Name: name, ARN: aws.ToString(in.Arn), Version: aws.ToString(in.Version), Status: string(in.Status),
		Endpoint:             aws.ToString(in.Endpoint),
		CertificateAuthority: aws.ToString(value(in.CertificateAuthority).Data),
		ServiceCIDR:          cmp.Or(aws.ToString(network.ServiceIpv6Cidr), aws.ToString(network.ServiceIpv4Cidr)),
		SecurityGroup:        aws.ToString(vpc.ClusterSecurityGroupId),
		Role:                 aws.ToString(in.RoleArn), PublicAccess: vpc.EndpointPublicAccess, PrivateAccess: vpc.EndpointPrivateAccess, PublicCIDRs: vpc.PublicAccessCidrs, Subnets: vpc.SubnetIds,
		SupportType: string(value(in.UpgradePolicy).SupportType), AuthenticationMode: string(value(in.AccessConfig).AuthenticationMode),
		AutoMode: aws.ToBool(compute.Enabled), AutoModePools: compute.NodePools,
		HybridNodes: len(value(in.RemoteNetworkConfig).RemoteNodeNetworks) > 0,
		Tags:        in.Tags,
	}
	for _, setup := range value(in.Logging).ClusterLogging {
		if aws.ToBool(setup.Enabled) {
			cluster.Logs = append(cluster.Logs, awsx.Map(setup.Types, func(t types.LogType) string { return string(t) })...)
		}
	}
	c.described.Store(name, cluster)
	return cluster, nil
}

func (c *Region) nodegroupNames(ctx context.Context, cluster string) ([]string, error) {
	names, err := awsx.All(ctx, eks.NewListNodegroupsPaginator(c.eks(), &eks.ListNodegroupsInput{ClusterName: &cluster}),
		func(page *eks.ListNodegroupsOutput) []string { return page.Nodegroups })
	return names, orNotFound(err)
}

func (c *Region) nodegroup(ctx context.Context, key string) (*resource.Nodegroup, error) {
	cluster, name, _ := strings.Cut(key, "/")
	out, err := c.eks().DescribeNodegroup(ctx, &eks.DescribeNodegroupInput{ClusterName: &cluster, NodegroupName: &name})
	if err != nil {
		return nil, orNotFound(err)
	}
	in := value(out.Nodegroup)
	scaling := value(in.ScalingConfig)
	group := &resource.Nodegroup{
		Name: name, ARN: aws.ToString(in.NodegroupArn), Status: string(in.Status),
		Version: aws.ToString(in.Version), ReleaseVersion: aws.ToString(in.ReleaseVersion),
		AMIType: string(in.AmiType), CapacityType: string(in.CapacityType), InstanceTypes: in.InstanceTypes,
		DiskSize: int(value(in.DiskSize)), NodeRole: aws.ToString(in.NodeRole), Subnets: in.Subnets,
		MinSize: int(value(scaling.MinSize)), MaxSize: int(value(scaling.MaxSize)), DesiredSize: int(value(scaling.DesiredSize)),
		Labels: in.Labels, ModifiedAt: aws.ToTime(in.ModifiedAt).UTC(), Tags: in.Tags,
		Taints: awsx.Map(in.Taints, func(t types.Taint) taint.Taint {
			return taint.Taint{Key: aws.ToString(t.Key), Value: aws.ToString(t.Value), Effect: taint.KubernetesEffect(string(t.Effect))}
		}),
		AutoScalingGroups: awsx.Map(value(in.Resources).AutoScalingGroups, func(g types.AutoScalingGroup) string { return aws.ToString(g.Name) }),
		Issues: awsx.Map(value(in.Health).Issues, func(i types.Issue) resource.Issue {
			return resource.Issue{Code: string(i.Code), Message: aws.ToString(i.Message)}
		}),
	}
	if t := in.LaunchTemplate; t != nil {
		group.Template = templateRef(t.Id, t.Name, t.Version)
	}
	return group, nil
}

func (c *Region) clusterVersions(ctx context.Context, _ string) ([]resource.ClusterVersion, error) {
	return once(ctx, c.shared, "cluster-versions", func() ([]resource.ClusterVersion, error) {
		pages := eks.NewDescribeClusterVersionsPaginator(c.eks(), &eks.DescribeClusterVersionsInput{IncludeAll: aws.Bool(true)})
		return awsx.All(ctx, pages, func(page *eks.DescribeClusterVersionsOutput) []resource.ClusterVersion {
			return awsx.Map(page.ClusterVersions, func(v types.ClusterVersionInformation) resource.ClusterVersion {
				return resource.ClusterVersion{
					Version: aws.ToString(v.ClusterVersion), Status: string(v.VersionStatus),
					EndOfStandard: aws.ToTime(v.EndOfStandardSupportDate).UTC(), EndOfExtended: aws.ToTime(v.EndOfExtendedSupportDate).UTC(),
				}
			})
		})
	})
}

// value reads an optional field of a response.
func value[T any](p *T) T {
	if p == nil {
		var zero T
		return zero
	}
	return *p
}
