package collect

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

func (c *Region) autoScalingGroups(ctx context.Context, _ string) ([]*resource.AutoScalingGroup, error) {
	input := &autoscaling.DescribeAutoScalingGroupsInput{MaxRecords: aws.Int32(100), IncludeInstances: aws.Bool(false)}
	return awsx.All(ctx, autoscaling.NewDescribeAutoScalingGroupsPaginator(c.autoscaling(), input),
		func(page *autoscaling.DescribeAutoScalingGroupsOutput) []*resource.AutoScalingGroup {
			// Status is set only while a group is being deleted.
			return awsx.Map(slices.DeleteFunc(page.AutoScalingGroups, func(g types.AutoScalingGroup) bool { return g.Status != nil }), autoScalingGroup)
		})
}

func autoScalingGroup(in types.AutoScalingGroup) *resource.AutoScalingGroup {
	group := &resource.AutoScalingGroup{
		Name: aws.ToString(in.AutoScalingGroupName), ARN: aws.ToString(in.AutoScalingGroupARN),
		Template: groupTemplate(in.LaunchTemplate), LaunchConfiguration: aws.ToString(in.LaunchConfigurationName),
		MinSize: int(value(in.MinSize)), MaxSize: int(value(in.MaxSize)), DesiredSize: int(value(in.DesiredCapacity)),
		HealthCheck: aws.ToString(in.HealthCheckType), Subnets: strings.Fields(strings.ReplaceAll(aws.ToString(in.VPCZoneIdentifier), ",", " ")),
		Zones: in.AvailabilityZones, Tags: make(map[string]string, len(in.Tags)),
	}
	if mixed := value(in.MixedInstancesPolicy).LaunchTemplate; mixed != nil {
		group.Mixed, group.Template = true, groupTemplate(mixed.LaunchTemplateSpecification)
		for _, override := range mixed.Overrides {
			if ref := groupTemplate(override.LaunchTemplateSpecification); ref != nil && *ref != value(group.Template) && !slices.Contains(group.Overrides, *ref) {
				group.Overrides = append(group.Overrides, *ref)
			}
		}
	}
	for _, tag := range in.Tags {
		group.Tags[aws.ToString(tag.Key)] = aws.ToString(tag.Value)
	}
	return group
}

func groupTemplate(spec *types.LaunchTemplateSpecification) *resource.TemplateRef {
	if spec == nil {
		return nil
	}
	return templateRef(spec.LaunchTemplateId, spec.LaunchTemplateName, spec.Version)
}

func (c *Region) launchConfiguration(ctx context.Context, name string) (*resource.Launch, error) {
	out, err := c.autoscaling().DescribeLaunchConfigurations(ctx, &autoscaling.DescribeLaunchConfigurationsInput{LaunchConfigurationNames: []string{name}})
	if err != nil {
		return nil, err
	}
	if len(out.LaunchConfigurations) == 0 {
		return nil, problem.ErrNotFound
	}
	in := out.LaunchConfigurations[0]
	return &resource.Launch{ImageID: aws.ToString(in.ImageId), UserData: userdata.Read(aws.ToString(in.UserData))}, nil
}
