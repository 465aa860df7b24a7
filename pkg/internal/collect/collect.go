// Package collect fetches from AWS what checks ask for, and reduces it to inventory data. It only reads.
package collect

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// Region fetches from one region of one account.
type Region struct {
	cfg    aws.Config
	shared *Shared
	// Clients are made on first use: most regions are empty, and need two.
	eks         func() *eks.Client
	ec2         func() *ec2.Client
	acm         func() *acm.Client
	autoscaling func() *autoscaling.Client
	ssm         func() *ssm.Client

	described             sync.Map // a cluster's name to its *resource.Cluster
	metPolicy, gotThrough atomic.Bool
}

// NewRegion returns the collector for cfg's account and region.
func NewRegion(cfg aws.Config, shared *Shared) *Region {
	return &Region{
		cfg: cfg, shared: shared,
		eks:         sync.OnceValue(func() *eks.Client { return eks.NewFromConfig(cfg) }),
		ec2:         sync.OnceValue(func() *ec2.Client { return ec2.NewFromConfig(cfg) }),
		acm:         sync.OnceValue(func() *acm.Client { return acm.NewFromConfig(cfg) }),
		autoscaling: sync.OnceValue(func() *autoscaling.Client { return autoscaling.NewFromConfig(cfg) }),
		ssm:         sync.OnceValue(func() *ssm.Client { return ssm.NewFromConfig(cfg) }),
	}
}

// Closed reports whether every look-up so far met a service control policy.
func (c *Region) Closed() bool { return c.metPolicy.Load() && !c.gotThrough.Load() }

// Answer is the outcome of one look-up. Store writes it, so that one goroutine can own the inventory.
type Answer struct {
	Key   string
	Store func(*inventory.Region)
}

// Fetch starts the look-ups of one kind and returns at once. It calls answer exactly once for each key.
func (c *Region) Fetch(ctx context.Context, kind string, keys []string, answer func(Answer)) {
	fetchers[kind](ctx, c, keys, answer)
}

type fetcher func(ctx context.Context, c *Region, keys []string, answer func(Answer))

// fetchers has an entry for each inventory.Lookup.
var fetchers = map[string]fetcher{
	resource.ClusterNames.Name:         each(resource.ClusterNames, (*Region).clusterNames),
	resource.Clusters.Name:             each(resource.Clusters, (*Region).cluster),
	resource.AddonNames.Name:           each(resource.AddonNames, (*Region).addonNames),
	resource.Addons.Name:               each(resource.Addons, (*Region).addon),
	resource.AddonSchemas.Name:         each(resource.AddonSchemas, (*Region).addonSchema),
	resource.NodegroupNames.Name:       each(resource.NodegroupNames, (*Region).nodegroupNames),
	resource.Nodegroups.Name:           each(resource.Nodegroups, (*Region).nodegroup),
	resource.TemplateVersions.Name:     batched(resource.TemplateVersions, byTemplate, (*Region).templateVersions),
	resource.Images.Name:               batched(resource.Images, byFilterLimit, (*Region).images),
	resource.Certificates.Name:         each(resource.Certificates, (*Region).certificates),
	resource.TemplateTags.Name:         each(resource.TemplateTags, (*Region).templateTags),
	resource.LaunchConfigurations.Name: each(resource.LaunchConfigurations, (*Region).launchConfiguration),
	resource.SourceImages.Name:         each(resource.SourceImages, (*Region).sourceImage),
	resource.AutoScalingGroups.Name:    each(resource.AutoScalingGroups, (*Region).autoScalingGroups),
	resource.KarpenterPools.Name:       each(resource.KarpenterPools, (*Region).karpenterPools),
	resource.Parameters.Name:           each(resource.Parameters, (*Region).parameter),
	resource.ClusterVersions.Name:      each(resource.ClusterVersions, (*Region).clusterVersions),
	resource.AddonVersions.Name:        each(resource.AddonVersions, (*Region).addonVersions),
	resource.FargateProfileNames.Name:  each(resource.FargateProfileNames, (*Region).fargateProfileNames),
	resource.FargateProfiles.Name:      each(resource.FargateProfiles, (*Region).fargateProfile),
	resource.KubeNodes.Name:            each(resource.KubeNodes, (*Region).kubeNodes),
	resource.KubeWorkloads.Name:        each(resource.KubeWorkloads, (*Region).kubeWorkloads),
	resource.CertificateDetails.Name:   each(resource.CertificateDetails, (*Region).certificateDetail),
	resource.CertificateTags.Name:      each(resource.CertificateTags, (*Region).certificateTags),
	resource.ComparableAddons.Name:     each(resource.ComparableAddons, (*Region).comparableAddon),
	resource.Templates.Name:            each(resource.Templates, (*Region).templates),
	resource.Instances.Name:            each(resource.Instances, (*Region).instances),
	resource.Volumes.Name:              each(resource.Volumes, (*Region).volumes),
	resource.InstanceTypes.Name:        each(resource.InstanceTypes, (*Region).instanceType),
}

// each makes one call for each key.
func each[V any](kind *inventory.Lookup[V], fetch func(*Region, context.Context, string) (V, error)) fetcher {
	return func(ctx context.Context, c *Region, keys []string, answer func(Answer)) {
		for _, key := range keys {
			go func() {
				value, err := fetch(c, ctx, key)
				answer(answerOf(c, kind, key, value, err))
			}()
		}
	}
}

// batched makes one call for each group of keys. A key that a successful call leaves out was not found.
func batched[V any](kind *inventory.Lookup[V], group func([]string) [][]string, fetch func(*Region, context.Context, []string) (map[string]V, error)) fetcher {
	return func(ctx context.Context, c *Region, keys []string, answer func(Answer)) {
		for _, batch := range group(keys) {
			go func() {
				values, batchErr := fetch(c, ctx, batch)
				for _, key := range batch {
					value, found := values[key]
					err := batchErr
					if err == nil && !found {
						err = problem.ErrNotFound
					}
					answer(answerOf(c, kind, key, value, err))
				}
			}()
		}
	}
}

// byFilterLimit groups keys by the most values that an EC2 filter takes.
func byFilterLimit(keys []string) [][]string { return slices.Collect(slices.Chunk(keys, 200)) }

func answerOf[V any](c *Region, kind *inventory.Lookup[V], key string, value V, err error) Answer {
	outcome := &c.gotThrough
	if err != nil && !errors.Is(err, problem.ErrNotFound) && !errors.Is(err, problem.ErrNotAllowed) {
		problem := awsx.Classify(err)
		if err = problem; problem.Reason == finding.SCPDenied {
			outcome = &c.metPolicy
		}
	}
	outcome.Store(true)
	return Answer{key, func(r *inventory.Region) { kind.Put(r, key, value, err) }}
}

// orNotFound turns AWS's word that a resource does not exist into problem.ErrNotFound.
func orNotFound(err error) error {
	if awsx.Code(err) == "ResourceNotFoundException" {
		return problem.ErrNotFound
	}
	return err
}
