package collect

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"

	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

func init() {
	register(resource.LaunchConfigurations, (*Region).launchConfiguration)
}

func (r *Region) launchConfiguration(ctx context.Context, name string) (*resource.Launch, error) {
	input := &autoscaling.DescribeLaunchConfigurationsInput{LaunchConfigurationNames: []string{name}}
	out, err := client(r, autoscaling.NewFromConfig).DescribeLaunchConfigurations(ctx, input)
	if err != nil {
		return nil, err
	}
	if len(out.LaunchConfigurations) == 0 {
		return nil, problem.ErrNotFound
	}
	in := out.LaunchConfigurations[0]
	return &resource.Launch{
		ImageID:  aws.ToString(in.ImageId),
		UserData: userdata.Read(aws.ToString(in.UserData)),
	}, nil
}
