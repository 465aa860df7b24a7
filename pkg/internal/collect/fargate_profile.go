package collect

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func init() {
	register(resource.FargateProfileNames, (*Region).fargateProfileNames)
	register(resource.FargateProfiles, (*Region).fargateProfile)
}

func (r *Region) fargateProfileNames(ctx context.Context, cluster string) ([]string, error) {
	input := &eks.ListFargateProfilesInput{ClusterName: &cluster}
	pages := eks.NewListFargateProfilesPaginator(client(r, eks.NewFromConfig), input)
	names, err := awsx.All(ctx, pages, func(page *eks.ListFargateProfilesOutput) []string { return page.FargateProfileNames })
	return names, orNotFound(err)
}

func (r *Region) fargateProfile(ctx context.Context, key string) (*resource.FargateProfile, error) {
	cluster, name, _ := strings.Cut(key, "/")
	out, err := client(r, eks.NewFromConfig).DescribeFargateProfile(ctx, &eks.DescribeFargateProfileInput{
		ClusterName:        &cluster,
		FargateProfileName: &name,
	})
	if err != nil {
		return nil, orNotFound(err)
	}
	return &resource.FargateProfile{
		Name:      name,
		Selectors: awsx.Map(value(out.FargateProfile).Selectors, toFargateSelector),
	}, nil
}

func toFargateSelector(in types.FargateProfileSelector) resource.FargateSelector {
	return resource.FargateSelector{
		Namespace: aws.ToString(in.Namespace),
		Labels:    in.Labels,
	}
}
