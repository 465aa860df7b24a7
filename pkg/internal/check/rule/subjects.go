package rule

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/live"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// needs says which of the attributes that take calls of their own a rule reads.
type needs struct{ tags, detail, volumes bool }

// subject is a live resource.
type subject struct {
	arn    string
	values addonconfig.Document
}

// subjects is a region's resources of one type, and what could not be read of them.
type subjects struct {
	all  []subject
	gaps check.Pass
}

func (s *subjects) add(values addonconfig.Document) {
	arn, _ := values["arn"].(string)
	s.all = append(s.all, subject{arn, values})
}

// find returns nil if there is a resource with this id, and ErrNotFound only if the whole type was read.
func (s *subjects) find(id string) error {
	switch {
	case id == "" || slices.ContainsFunc(s.all, func(one subject) bool { return one.values["id"] == id }):
		return nil
	case len(s.gaps.LegacyGaps) > 0:
		return s.gaps.LegacyGaps[0]
	}
	return problem.ErrNotFound
}

// subjectsIn converts each resource once, however many rules read it.
func subjectsIn(r inventory.Reader, resourceType string, n needs) *subjects {
	return inventory.Memo(r, fmt.Sprint("rule ", resourceType, n), func() *subjects {
		s := &subjects{}
		listers[resourceType](s, r, n)
		return s
	})
}

var listers = map[string]func(*subjects, inventory.Reader, needs){
	"aws_eks_cluster": func(s *subjects, r inventory.Reader, _ needs) {
		for _, c := range s.gaps.Clusters(r) {
			s.add(live.Cluster(c))
		}
	},
	"aws_eks_node_group": inClusters(resource.ListNodegroups, live.Nodegroup),
	"aws_eks_addon":      inClusters(resource.ListAddons, live.Addon),
	"aws_autoscaling_group": listed(resource.AutoScalingGroups, func(_ inventory.Reader, g *resource.AutoScalingGroup) addonconfig.Document {
		return live.AutoScalingGroup(g)
	}),
	"aws_ebs_volume": listed(resource.Volumes, live.Volume),
	"aws_launch_template": listed(resource.Templates, func(r inventory.Reader, t resource.Template) addonconfig.Document {
		if strings.Contains(t.Latest.CreatedBy, resource.EKSNodegroupRole) { // EKS's own copy, which nobody may change
			return nil
		}
		return live.Tagged(t.Tags, live.Template(r, t.Latest, t.Default))
	}),
	"aws_instance":        listInstances,
	"aws_acm_certificate": listCertificates,
}

func listed[T any](kind *inventory.Lookup[[]T], convert func(inventory.Reader, T) addonconfig.Document) func(*subjects, inventory.Reader, needs) {
	return func(s *subjects, r inventory.Reader, _ needs) {
		items, err := kind.Get(r)
		s.gaps.Gap("", err)
		for _, item := range items {
			if values := convert(r, item); values != nil {
				s.add(values)
			}
		}
	}
}

func inClusters[T any](members func(inventory.Reader, *resource.Cluster) ([]T, error), convert func(string, T) addonconfig.Document) func(*subjects, inventory.Reader, needs) {
	return func(s *subjects, r inventory.Reader, _ needs) {
		for _, c := range s.gaps.Clusters(r) {
			items, err := members(r, c)
			s.gaps.Gap(c.ARN, err)
			for _, item := range items {
				s.add(convert(c.Name, item))
			}
		}
	}
}

func listInstances(s *subjects, r inventory.Reader, n needs) {
	instances, err := resource.Instances.Get(r)
	volumes := map[string]resource.Volume{}
	if n.volumes && len(instances) > 0 {
		var all []resource.Volume
		all, err = resource.Volumes.Get(r)
		for _, v := range all {
			volumes[v.ID] = v
		}
	}
	if s.gaps.Gap("", err); err != nil {
		return
	}
	for _, instance := range instances {
		s.add(live.Instance(r, instance, volumes))
	}
}

func listCertificates(s *subjects, r inventory.Reader, n needs) {
	certificates, err := resource.Certificates.Get(r)
	s.gaps.Gap("", err)
	for _, c := range certificates {
		values := live.Certificate(c)
		var tags map[string]string
		var detailErr, tagsErr error
		if n.detail || c.MoreNames {
			var detail *resource.CertificateDetail
			if detail, detailErr = resource.CertificateDetails.Get(r, c.ARN); detailErr == nil {
				values = live.CertificateDetail(detail)
			}
		}
		if n.tags {
			tags, tagsErr = resource.CertificateTags.Get(r, c.ARN)
		}
		if s.gaps.Found(c.ARN, errors.Join(detailErr, tagsErr)) {
			s.add(live.Tagged(tags, values))
		}
	}
}
