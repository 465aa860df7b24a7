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

	described             sync.Map // a cluster's name to its *inventory.Cluster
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

// fetchers has an entry for each inventory.Kind.
var fetchers = map[string]fetcher{
	inventory.ClusterNames.Name:         each(inventory.ClusterNames, (*Region).clusterNames),
	inventory.Clusters.Name:             each(inventory.Clusters, (*Region).cluster),
	inventory.AddonNames.Name:           each(inventory.AddonNames, (*Region).addonNames),
	inventory.Addons.Name:               each(inventory.Addons, (*Region).addon),
	inventory.AddonSchemas.Name:         each(inventory.AddonSchemas, (*Region).addonSchema),
	inventory.NodegroupNames.Name:       each(inventory.NodegroupNames, (*Region).nodegroupNames),
	inventory.Nodegroups.Name:           each(inventory.Nodegroups, (*Region).nodegroup),
	inventory.TemplateVersions.Name:     batched(inventory.TemplateVersions, byTemplate, (*Region).templateVersions),
	inventory.Images.Name:               batched(inventory.Images, byFilterLimit, (*Region).images),
	inventory.Certificates.Name:         each(inventory.Certificates, (*Region).certificates),
	inventory.TemplateTags.Name:         each(inventory.TemplateTags, (*Region).templateTags),
	inventory.LaunchConfigurations.Name: each(inventory.LaunchConfigurations, (*Region).launchConfiguration),
	inventory.SourceImages.Name:         each(inventory.SourceImages, (*Region).sourceImage),
	inventory.AutoScalingGroups.Name:    each(inventory.AutoScalingGroups, (*Region).autoScalingGroups),
	inventory.KarpenterPools.Name:       each(inventory.KarpenterPools, (*Region).karpenterPools),
	inventory.Parameters.Name:           each(inventory.Parameters, (*Region).parameter),
	inventory.ClusterVersions.Name:      each(inventory.ClusterVersions, (*Region).clusterVersions),
	inventory.AddonVersions.Name:        each(inventory.AddonVersions, (*Region).addonVersions),
	inventory.FargateProfileNames.Name:  each(inventory.FargateProfileNames, (*Region).fargateProfileNames),
	inventory.FargateProfiles.Name:      each(inventory.FargateProfiles, (*Region).fargateProfile),
	inventory.KubeNodes.Name:            each(inventory.KubeNodes, (*Region).kubeNodes),
	inventory.KubeWorkloads.Name:        each(inventory.KubeWorkloads, (*Region).kubeWorkloads),
	inventory.CertificateDetails.Name:   each(inventory.CertificateDetails, (*Region).certificateDetail),
	inventory.CertificateTags.Name:      each(inventory.CertificateTags, (*Region).certificateTags),
	inventory.ComparableAddons.Name:     each(inventory.ComparableAddons, (*Region).comparableAddon),
	inventory.Templates.Name:            each(inventory.Templates, (*Region).templates),
	inventory.Instances.Name:            each(inventory.Instances, (*Region).instances),
	inventory.Volumes.Name:              each(inventory.Volumes, (*Region).volumes),
	inventory.InstanceTypes.Name:        each(inventory.InstanceTypes, (*Region).instanceType),
}

// each makes one call for each key.
func each[V any](kind *inventory.Kind[V], fetch func(*Region, context.Context, string) (V, error)) fetcher {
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
func batched[V any](kind *inventory.Kind[V], group func([]string) [][]string, fetch func(*Region, context.Context, []string) (map[string]V, error)) fetcher {
	return func(ctx context.Context, c *Region, keys []string, answer func(Answer)) {
		for _, batch := range group(keys) {
			go func() {
				values, batchErr := fetch(c, ctx, batch)
				for _, key := range batch {
					value, found := values[key]
					err := batchErr
					if err == nil && !found {
						err = inventory.ErrNotFound
					}
					answer(answerOf(c, kind, key, value, err))
				}
			}()
		}
	}
}

// byFilterLimit groups keys by the most values that an EC2 filter takes.
func byFilterLimit(keys []string) [][]string { return slices.Collect(slices.Chunk(keys, 200)) }

func answerOf[V any](c *Region, kind *inventory.Kind[V], key string, value V, err error) Answer {
	outcome := &c.gotThrough
	if err != nil && !errors.Is(err, inventory.ErrNotFound) {
		problem := awsx.Classify(err)
		if err = problem; problem.Reason == finding.SCPDenied {
			outcome = &c.metPolicy
		}
	}
	outcome.Store(true)
	return Answer{key, func(r *inventory.Region) { kind.Table(r).Put(key, value, err) }}
}

// orNotFound turns AWS's word that a resource does not exist into inventory.ErrNotFound.
func orNotFound(err error) error {
	if awsx.Code(err) == "ResourceNotFoundException" {
		return inventory.ErrNotFound
	}
	return err
}
