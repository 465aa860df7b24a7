package collect

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// images asks by filter: among ImageIds, one bad id would fail the whole call.
func (c *Region) images(ctx context.Context, ids []string) (map[string]*inventory.Image, error) {
	images, err := awsx.All(ctx, ec2.NewDescribeImagesPaginator(c.ec2(), &ec2.DescribeImagesInput{
		Filters: filter("image-id", ids...), IncludeDeprecated: aws.Bool(true), IncludeDisabled: aws.Bool(true),
	}), func(page *ec2.DescribeImagesOutput) []types.Image { return page.Images })
	found := map[string]*inventory.Image{}
	for _, in := range images {
		found[aws.ToString(in.ImageId)] = &inventory.Image{
			ID: aws.ToString(in.ImageId), Name: aws.ToString(in.Name), State: string(in.State),
			Owner: aws.ToString(in.OwnerId), OwnerAlias: aws.ToString(in.ImageOwnerAlias), Public: aws.ToBool(in.Public),
			Architecture: string(in.Architecture), Platform: string(in.Platform),
			CreatedAt: imageTime(in.CreationDate), DeprecatedAt: imageTime(in.DeprecationTime),
			SourceID: aws.ToString(in.SourceImageId), SourceRegion: aws.ToString(in.SourceImageRegion),
		}
	}
	return found, err
}

// imageTime reads a date that the SDK leaves as text. An absent one is the zero time.
func imageTime(text *string) time.Time {
	t, _ := time.Parse(time.RFC3339, aws.ToString(text))
	return t
}

func filter(name string, values ...string) []types.Filter {
	return []types.Filter{{Name: &name, Values: values}}
}
