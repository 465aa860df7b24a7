package collect

import (
	"context"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func (c *Region) images(ctx context.Context, ids []string) (map[string]*resource.Image, error) {
	return describeImages(ctx, c.ec2(), ids)
}

func (c *Region) sourceImage(ctx context.Context, key string) (*resource.Image, error) {
	region, id, _ := strings.Cut(key, "/")
	images, err := describeImages(ctx, ec2.NewFromConfig(awsx.InRegion(c.cfg, region)), []string{id})
	if err == nil && images[id] == nil {
		err = problem.ErrNotFound
	}
	return images[id], err
}

// parameter never decrypts, and keeps a value that is not AWS's own only if it is an image id: it could be anything.
func (c *Region) parameter(ctx context.Context, name string) (string, error) {
	public := strings.HasPrefix(name, "/aws/service/")
	fetch := func() (string, error) {
		out, err := c.ssm().GetParameters(ctx, &ssm.GetParametersInput{Names: []string{name}})
		if err != nil {
			return "", err
		}
		if len(out.Parameters) == 0 || !public && !strings.HasPrefix(aws.ToString(out.Parameters[0].Value), "ami-") {
			return "", problem.ErrNotFound
		}
		return aws.ToString(out.Parameters[0].Value), nil
	}
	if public {
		return once(ctx, c.shared, "parameter/"+c.cfg.Region+name, fetch)
	}
	return fetch()
}

// describeImages asks by filter: among ImageIds, one bad id would fail the whole call.
func describeImages(ctx context.Context, client *ec2.Client, ids []string) (map[string]*resource.Image, error) {
	images, err := awsx.All(ctx, ec2.NewDescribeImagesPaginator(client, &ec2.DescribeImagesInput{
		Filters: filter("image-id", ids...), IncludeDeprecated: aws.Bool(true), IncludeDisabled: aws.Bool(true),
	}), func(page *ec2.DescribeImagesOutput) []types.Image { return page.Images })
	found := map[string]*resource.Image{}
	for _, in := range images {
		found[aws.ToString(in.ImageId)] = &resource.Image{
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
