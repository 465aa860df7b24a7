package collect

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func (c *Region) addonNames(ctx context.Context, cluster string) ([]string, error) {
	names, err := awsx.All(ctx, eks.NewListAddonsPaginator(c.eks(), &eks.ListAddonsInput{ClusterName: &cluster}),
		func(page *eks.ListAddonsOutput) []string { return page.Addons })
	return names, orNotFound(err)
}

func (c *Region) addon(ctx context.Context, key string) (*resource.Addon, error) {
	cluster, name, _ := strings.Cut(key, "/")
	out, err := c.eks().DescribeAddon(ctx, &eks.DescribeAddonInput{ClusterName: &cluster, AddonName: &name})
	if err != nil {
		return nil, orNotFound(err)
	}
	in := value(out.Addon)
	return &resource.Addon{
		Name: name, ARN: aws.ToString(in.AddonArn), Version: aws.ToString(in.AddonVersion), Status: string(in.Status),
		Namespace:          aws.ToString(value(in.NamespaceConfig).Namespace),
		ServiceAccountRole: aws.ToString(in.ServiceAccountRoleArn),
		Configuration:      addonconfig.Parse(aws.ToString(in.ConfigurationValues)),
		Tags:               in.Tags,
		Issues: awsx.Map(value(in.Health).Issues, func(i types.AddonIssue) resource.Issue {
			return resource.Issue{Code: string(i.Code), Message: aws.ToString(i.Message)}
		}),
	}, nil
}

func (c *Region) comparableAddon(ctx context.Context, key string) (*resource.Addon, error) {
	addon, err := c.addon(ctx, key)
	if err == nil {
		addon.Configuration = addon.Configuration.Comparable()
	}
	return addon, err
}

func (c *Region) addonSchema(ctx context.Context, key string) (string, error) {
	name, version, _ := strings.Cut(key, "/")
	return once(ctx, c.shared, "schema/"+c.cfg.Region+"/"+key, func() (string, error) {
		out, err := c.eks().DescribeAddonConfiguration(ctx, &eks.DescribeAddonConfigurationInput{AddonName: &name, AddonVersion: &version})
		if awsx.Code(err) == "InvalidParameterException" { // EKS's word for an add-on or version that it does not know
			return "", problem.ErrNotFound
		}
		return aws.ToString(value(out).ConfigurationSchema), orNotFound(err)
	})
}

// addonVersions is shared by region only: a new version reaches the regions one by one.
func (c *Region) addonVersions(ctx context.Context, key string) ([]resource.AddonVersion, error) {
	name, kubernetes, _ := strings.Cut(key, "/")
	return once(ctx, c.shared, "versions/"+c.cfg.Region+"/"+key, func() ([]resource.AddonVersion, error) {
		pages := eks.NewDescribeAddonVersionsPaginator(c.eks(), &eks.DescribeAddonVersionsInput{AddonName: &name, KubernetesVersion: &kubernetes})
		versions, err := awsx.All(ctx, pages, func(page *eks.DescribeAddonVersionsOutput) (versions []resource.AddonVersion) {
			for _, addon := range page.Addons {
				for _, v := range addon.AddonVersions {
					isDefault := slices.ContainsFunc(v.Compatibilities, func(c types.Compatibility) bool { return c.DefaultVersion })
					versions = append(versions, resource.AddonVersion{Version: aws.ToString(v.AddonVersion), Default: isDefault})
				}
			}
			return versions
		})
		return versions, orNotFound(err)
	})
}

func (c *Region) fargateProfileNames(ctx context.Context, cluster string) ([]string, error) {
	names, err := awsx.All(ctx, eks.NewListFargateProfilesPaginator(c.eks(), &eks.ListFargateProfilesInput{ClusterName: &cluster}),
		func(page *eks.ListFargateProfilesOutput) []string { return page.FargateProfileNames })
	return names, orNotFound(err)
}

func (c *Region) fargateProfile(ctx context.Context, key string) (*resource.FargateProfile, error) {
	cluster, name, _ := strings.Cut(key, "/")
	out, err := c.eks().DescribeFargateProfile(ctx, &eks.DescribeFargateProfileInput{ClusterName: &cluster, FargateProfileName: &name})
	if err != nil {
		return nil, orNotFound(err)
	}
	return &resource.FargateProfile{Name: name, Selectors: awsx.Map(value(out.FargateProfile).Selectors, func(s types.FargateProfileSelector) resource.FargateSelector {
		return resource.FargateSelector{Namespace: aws.ToString(s.Namespace), Labels: s.Labels}
	})}, nil
}
