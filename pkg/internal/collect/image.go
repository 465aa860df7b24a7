package collect

import (
	"context"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func init() {
	registerBatch(resource.Images, byEC2FilterLimit, (*Region).images)
	register(resource.SourceImages, (*Region).sourceImage)
}

func (r *Region) images(ctx context.Context, ids []string) (map[string]*resource.Image, error) {
	return describeImages(ctx, client(r, ec2.NewFromConfig), ids)
}

func (r *Region) sourceImage(ctx context.Context, key string) (*resource.Image, error) {
	region, id, _ := strings.Cut(key, "/")
	images, err := describeImages(ctx, ec2.NewFromConfig(awsx.InRegion(r.cfg, region)), []string{id})
	if err != nil {
		return nil, err
	}
	if images[id] == nil {
		return nil, problem.ErrNotFound
	}
	return images[id], nil
}

// describeImages asks by filter, because one bad id among ImageIds would fail the whole call.
func describeImages(ctx context.Context, api *ec2.Client, ids []string) (map[string]*resource.Image, error) {
	pages := ec2.NewDescribeImagesPaginator(api, &ec2.DescribeImagesInput{
		Filters:           []types.Filter{ec2Filter("image-id", ids...)},
		IncludeDeprecated: aws.Bool(true),
		IncludeDisabled:   aws.Bool(true),
	})
	images, err := awsx.All(ctx, pages, func(page *ec2.DescribeImagesOutput) []types.Image { return page.Images })
	if err != nil {
		return nil, err
	}
	byID := make(map[string]*resource.Image, len(images))
	for _, in := range images {
		byID[aws.ToString(in.ImageId)] = toImage(in)
	}
	return byID, nil
}

func toImage(in types.Image) *resource.Image {
	return &resource.Image{
		ID:           aws.ToString(in.ImageId),
		Name:         aws.ToString(in.Name),
		State:        string(in.State),
		Owner:        aws.ToString(in.OwnerId),
		OwnerAlias:   aws.ToString(in.ImageOwnerAlias),
		Public:       aws.ToBool(in.Public),
		Architecture: string(in.Architecture),
		Platform:     string(in.Platform),
		CreatedAt:    imageTime(in.CreationDate),
		DeprecatedAt: imageTime(in.DeprecationTime),
		SourceID:     aws.ToString(in.SourceImageId),
		SourceRegion: aws.ToString(in.SourceImageRegion),
	}
}

// imageTime reads a date that the SDK leaves as text. An absent one is the zero time.
func imageTime(text *string) time.Time {
	t, _ := time.Parse(time.RFC3339, aws.ToString(text))
	return t
}
