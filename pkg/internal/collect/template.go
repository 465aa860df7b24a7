package collect

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

func templateRef(id, name, version *string) *inventory.TemplateRef {
	return &inventory.TemplateRef{ID: aws.ToString(id), Name: aws.ToString(name), Version: cmp.Or(aws.ToString(version), inventory.DefaultVersion)}
}

// byTemplate groups keys so that one call reads all the versions wanted of a template.
func byTemplate(keys []string) [][]string {
	groups := map[string][]string{}
	for _, key := range keys {
		id, _, _ := strings.Cut(key, "/")
		groups[id] = append(groups[id], key)
	}
	return slices.Collect(maps.Values(groups))
}

func (c *Region) templateVersions(ctx context.Context, keys []string) (map[string]*inventory.TemplateVersion, error) {
	id, _, _ := strings.Cut(keys[0], "/")
	wanted := awsx.Map(keys, func(key string) string { return strings.TrimPrefix(key, id+"/") })
	versions, err := c.describeVersions(ctx, &ec2.DescribeLaunchTemplateVersionsInput{LaunchTemplateId: &id, Versions: wanted})
	found := map[string]*inventory.TemplateVersion{}
	switch code := awsx.Code(err); {
	case code == "InvalidLaunchTemplateId.VersionNotFound" && len(keys) > 1:
		// One deleted version fails the whole call, and must not hide the others.
		for _, key := range keys {
			one, err := c.templateVersions(ctx, []string{key})
			if err != nil {
				return nil, err
			}
			maps.Copy(found, one)
		}
		return found, nil
	case code == "InvalidLaunchTemplateId.VersionNotFound" || code == "InvalidLaunchTemplateId.NotFound":
		return nil, nil
	case err != nil:
		return nil, err
	}
	slices.SortFunc(versions, func(a, b types.LaunchTemplateVersion) int {
		return cmp.Compare(value(a.VersionNumber), value(b.VersionNumber))
	})
	for _, in := range versions {
		version := c.templateVersion(ctx, in)
		found[inventory.Key(id, strconv.FormatInt(version.Number, 10))] = version
		found[inventory.Key(id, inventory.LatestVersion)] = version // read only if it was asked for, and then it sorts last
		if aws.ToBool(in.DefaultVersion) {
			found[inventory.Key(id, inventory.DefaultVersion)] = version
		}
	}
	return found, nil
}

func (c *Region) describeVersions(ctx context.Context, in *ec2.DescribeLaunchTemplateVersionsInput) ([]types.LaunchTemplateVersion, error) {
	in.IncludeManagedResources = aws.Bool(true) // or an account setting could make EKS's own copy look deleted
	return awsx.All(ctx, ec2.NewDescribeLaunchTemplateVersionsPaginator(c.ec2(), in),
		func(page *ec2.DescribeLaunchTemplateVersionsOutput) []types.LaunchTemplateVersion {
			return page.LaunchTemplateVersions
		})
}

func (c *Region) templateVersion(_ context.Context, in types.LaunchTemplateVersion) *inventory.TemplateVersion {
	return &inventory.TemplateVersion{
		ID: aws.ToString(in.LaunchTemplateId), Name: aws.ToString(in.LaunchTemplateName), Number: value(in.VersionNumber),
		CreatedBy: aws.ToString(in.CreatedBy), ImageID: aws.ToString(value(in.LaunchTemplateData).ImageId),
	}
}
