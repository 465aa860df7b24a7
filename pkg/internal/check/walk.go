package check

import (
	"errors"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// Clusters returns the region's clusters that could be read, and records the rest as gaps.
func (p *Pass) Clusters(r inventory.Reader) []*inventory.Cluster {
	names, err := inventory.ClusterNames.Get(r)
	p.Gap("", err)
	var clusters []*inventory.Cluster
	for _, name := range names {
		if c, err := inventory.Clusters.Get(r, name); err != nil {
			p.Found(r.ARN("eks", "cluster/"+name), err)
		} else if c.Status != "DELETING" {
			clusters = append(clusters, c)
		}
	}
	return clusters
}

// Addons returns a cluster's add-ons that could be read, and the problems with the rest.
func Addons(r inventory.Reader, c *inventory.Cluster) ([]*inventory.Addon, error) {
	return Members(r, c, inventory.AddonNames, inventory.Addons)
}

// Nodegroups returns a cluster's managed node groups that could be read, and the problems with the rest.
func Nodegroups(r inventory.Reader, c *inventory.Cluster) ([]*inventory.Nodegroup, error) {
	return Members(r, c, inventory.NodegroupNames, inventory.Nodegroups)
}

// Members lists one kind of thing in a cluster and reads each, passing over those deleted meanwhile.
func Members[V any](r inventory.Reader, c *inventory.Cluster, list *inventory.Kind[[]string], describe *inventory.Kind[V]) ([]V, error) {
	names, err := list.Get(r, c.Name)
	problems := []error{UnlessNotFound(err)}
	members := make([]V, 0, len(names))
	for _, name := range names {
		member, err := describe.Get(r, c.Name, name)
		if err == nil {
			members = append(members, member)
		} else {
			problems = append(problems, UnlessNotFound(err))
		}
	}
	return members, errors.Join(problems...)
}

// UnlessNotFound returns err, or nil if it only says that there is no such thing.
func UnlessNotFound(err error) error {
	if errors.Is(err, inventory.ErrNotFound) {
		return nil
	}
	return err
}
