package collect

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

func (c *Region) addonNames(ctx context.Context, cluster string) ([]string, error) {
	names, err := awsx.All(ctx, eks.NewListAddonsPaginator(c.eks(), &eks.ListAddonsInput{ClusterName: &cluster}),
		func(page *eks.ListAddonsOutput) []string { return page.Addons })
	return names, orNotFound(err)
}

func (c *Region) addon(ctx context.Context, key string) (*inventory.Addon, error) {
	cluster, name, _ := strings.Cut(key, "/")
	out, err := c.eks().DescribeAddon(ctx, &eks.DescribeAddonInput{ClusterName: &cluster, AddonName: &name})
	if err != nil {
		return nil, orNotFound(err)
	}
	in := value(out.Addon)
	return &inventory.Addon{
		Name: name, ARN: aws.ToString(in.AddonArn), Version: aws.ToString(in.AddonVersion), Status: string(in.Status),
		Namespace:          aws.ToString(value(in.NamespaceConfig).Namespace),
		ServiceAccountRole: aws.ToString(in.ServiceAccountRoleArn),
		Configuration:      inventory.ParseConfiguration(aws.ToString(in.ConfigurationValues)),
		Tags:               in.Tags,
		Issues: awsx.Map(value(in.Health).Issues, func(i types.AddonIssue) inventory.Issue {
			return inventory.Issue{Code: string(i.Code), Message: aws.ToString(i.Message)}
		}),
	}, nil
}

func (c *Region) addonSchema(ctx context.Context, key string) (string, error) {
	name, version, _ := strings.Cut(key, "/")
	return once(ctx, c.shared, "schema/"+c.cfg.Region+"/"+key, func() (string, error) {
		out, err := c.eks().DescribeAddonConfiguration(ctx, &eks.DescribeAddonConfigurationInput{AddonName: &name, AddonVersion: &version})
		if awsx.Code(err) == "InvalidParameterException" { // EKS's word for an add-on or version that it does not know
			return "", inventory.ErrNotFound
		}
		return aws.ToString(value(out).ConfigurationSchema), orNotFound(err)
	})
}
