package collect

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/secret"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

func templateRef(id, name, version *string) *resource.TemplateRef {
	return &resource.TemplateRef{ID: aws.ToString(id), Name: aws.ToString(name), Version: cmp.Or(aws.ToString(version), resource.DefaultVersion)}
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

func (c *Region) templateVersions(ctx context.Context, keys []string) (map[string]*resource.TemplateVersion, error) {
	id, _, _ := strings.Cut(keys[0], "/")
	wanted := awsx.Map(keys, func(key string) string { return strings.TrimPrefix(key, id+"/") })
	versions, err := c.describeVersions(ctx, &ec2.DescribeLaunchTemplateVersionsInput{LaunchTemplateId: &id, Versions: wanted})
	found := map[string]*resource.TemplateVersion{}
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
		found[inventory.Key(id, resource.LatestVersion)] = version // read only if it was asked for, and then it sorts last
		if aws.ToBool(in.DefaultVersion) {
			found[inventory.Key(id, resource.DefaultVersion)] = version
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

func (c *Region) templateVersion(ctx context.Context, in types.LaunchTemplateVersion) *resource.TemplateVersion {
	data := value(in.LaunchTemplateData)
	version := &resource.TemplateVersion{
		ID: aws.ToString(in.LaunchTemplateId), Name: aws.ToString(in.LaunchTemplateName), Number: value(in.VersionNumber),
		CreatedBy: aws.ToString(in.CreatedBy), InstanceType: string(data.InstanceType), SecurityGroups: data.SecurityGroupIds,
		Launch:     resource.Launch{ImageID: aws.ToString(data.ImageId), UserData: userdata.Read(aws.ToString(data.UserData))},
		Prohibited: prohibited(data), Fields: fieldDigests(data),
		KeyName: aws.ToString(data.KeyName), UserDataHash: userdata.Hash(aws.ToString(data.UserData)),
		Interfaces: awsx.Map(data.NetworkInterfaces, func(nic types.LaunchTemplateInstanceNetworkInterfaceSpecification) resource.Interface {
			return resource.Interface{PublicIP: nic.AssociatePublicIpAddress, SecurityGroups: nic.Groups}
		}),
		Disks: awsx.Map(data.BlockDeviceMappings, func(m types.LaunchTemplateBlockDeviceMapping) resource.Disk {
			ebs := value(m.Ebs)
			return resource.Disk{Device: aws.ToString(m.DeviceName), EBS: m.Ebs != nil, Encrypted: ebs.Encrypted, Size: int(value(ebs.VolumeSize)), Type: string(ebs.VolumeType)}
		}),
	}
	if m := data.MetadataOptions; m != nil {
		version.Metadata = &resource.Metadata{Endpoint: string(m.HttpEndpoint), Tokens: string(m.HttpTokens), HopLimit: int(value(m.HttpPutResponseHopLimit))}
	}
	if strings.HasPrefix(version.ImageID, resource.SSMReference) {
		// Resolving is a call of its own so that its failure spoils nothing: checks then ask SSM, and that is the gap.
		resolved, _ := c.describeVersions(ctx, &ec2.DescribeLaunchTemplateVersionsInput{
			LaunchTemplateId: &version.ID, Versions: []string{strconv.FormatInt(version.Number, 10)}, ResolveAlias: aws.Bool(true),
		})
		if len(resolved) == 1 {
			version.ImageID = cmp.Or(aws.ToString(value(resolved[0].LaunchTemplateData).ImageId), version.ImageID)
		}
	}
	return version
}

func prohibited(data types.ResponseLaunchTemplateData) []string {
	var names []string
	for name, set := range map[string]bool{
		"IamInstanceProfile":                data.IamInstanceProfile != nil,
		"InstanceInitiatedShutdownBehavior": data.InstanceInitiatedShutdownBehavior != "",
		"HibernationOptions":                aws.ToBool(value(data.HibernationOptions).Configured),
		"InstanceMarketOptions":             value(data.InstanceMarketOptions).MarketType == types.MarketTypeSpot,
		"NetworkInterfaces.SubnetId": slices.ContainsFunc(data.NetworkInterfaces,
			func(nic types.LaunchTemplateInstanceNetworkInterfaceSpecification) bool {
				return aws.ToString(nic.SubnetId) != ""
			}),
	} {
		if set {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// fieldDigests goes by reflection, so that a field which EC2 adds is compared too.
func fieldDigests(data types.ResponseLaunchTemplateData) map[string]string {
	digests := map[string]string{}
	for field, fieldValue := range reflect.ValueOf(data).Fields() {
		if field.IsExported() && !fieldValue.IsZero() {
			encoded, _ := json.Marshal(fieldValue.Interface())
			digests[field.Name] = secret.Hash(string(encoded))
		}
	}
	return digests
}

func (c *Region) templateTags(ctx context.Context, id string) (map[string]string, error) {
	out, err := c.ec2().DescribeLaunchTemplates(ctx, &ec2.DescribeLaunchTemplatesInput{LaunchTemplateIds: []string{id}})
	if awsx.Code(err) == "InvalidLaunchTemplateId.NotFound" || err == nil && len(out.LaunchTemplates) == 0 {
		return nil, problem.ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return ec2Tags(out.LaunchTemplates[0].Tags), nil
}

// templates takes two listings, however many there are.
func (c *Region) templates(ctx context.Context, _ string) ([]resource.Template, error) {
	listed, err := awsx.All(ctx, ec2.NewDescribeLaunchTemplatesPaginator(c.ec2(), &ec2.DescribeLaunchTemplatesInput{}),
		func(page *ec2.DescribeLaunchTemplatesOutput) []types.LaunchTemplate { return page.LaunchTemplates })
	if err != nil || len(listed) == 0 {
		return nil, err
	}
	versions, err := c.describeVersions(ctx, &ec2.DescribeLaunchTemplateVersionsInput{Versions: []string{resource.LatestVersion}})
	latest := map[string]types.LaunchTemplateVersion{}
	for _, version := range versions {
		latest[aws.ToString(version.LaunchTemplateId)] = version
	}
	var templates []resource.Template
	for _, t := range listed {
		if version, ok := latest[aws.ToString(t.LaunchTemplateId)]; ok {
			templates = append(templates, resource.Template{Latest: c.templateVersion(ctx, version), Default: value(t.DefaultVersionNumber), Tags: ec2Tags(t.Tags)})
		}
	}
	return templates, err
}

func ec2Tags(tags []types.Tag) map[string]string {
	byKey := make(map[string]string, len(tags))
	for _, tag := range tags {
		byKey[aws.ToString(tag.Key)] = aws.ToString(tag.Value)
	}
	return byKey
}
