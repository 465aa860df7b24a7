package collect

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func init() {
	register(resource.Volumes, (*Region).volumes)
}

func (r *Region) volumes(ctx context.Context, _ string) ([]resource.Volume, error) {
	pages := ec2.NewDescribeVolumesPaginator(client(r, ec2.NewFromConfig), &ec2.DescribeVolumesInput{MaxResults: aws.Int32(500)})
	return awsx.All(ctx, pages, func(page *ec2.DescribeVolumesOutput) []resource.Volume {
		return awsx.Map(page.Volumes, toVolume)
	})
}

func toVolume(in types.Volume) resource.Volume {
	return resource.Volume{
		ID:        aws.ToString(in.VolumeId),
		Type:      string(in.VolumeType),
		Size:      int(value(in.Size)),
		Zone:      aws.ToString(in.AvailabilityZone),
		Encrypted: aws.ToBool(in.Encrypted),
		KMSKey:    aws.ToString(in.KmsKeyId),
		Tags:      ec2Tags(in.Tags),
	}
}
