package collect

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func init() {
	register(resource.InstanceTypes, (*Region).instanceType)
}

// instanceType is not shared between accounts, because what is in the free tier depends on an account's age.
func (r *Region) instanceType(ctx context.Context, name string) (*resource.InstanceType, error) {
	input := &ec2.DescribeInstanceTypesInput{InstanceTypes: []types.InstanceType{types.InstanceType(name)}}
	out, err := client(r, ec2.NewFromConfig).DescribeInstanceTypes(ctx, input)
	switch {
	case awsx.Code(err) == "InvalidInstanceType":
		return nil, problem.ErrNotFound
	case err != nil:
		return nil, err
	case len(out.InstanceTypes) == 0:
		return nil, problem.ErrNotFound
	}
	in := out.InstanceTypes[0]
	return &resource.InstanceType{
		FreeTier:          aws.ToBool(in.FreeTierEligible),
		CurrentGeneration: aws.ToBool(in.CurrentGeneration),
		VCPUs:             int(value(value(in.VCpuInfo).DefaultVCpus)),
		MemoryMiB:         int(value(value(in.MemoryInfo).SizeInMiB)),
		Architectures:     enumStrings(value(in.ProcessorInfo).SupportedArchitectures),
	}, nil
}
