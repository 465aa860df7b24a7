package resource

import (
	"errors"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// ListClusters returns the region's clusters that can be judged, and why there may be more.
func ListClusters(r inventory.Reader) ([]*Cluster, error) {
	names, err := ClusterNames.Get(r)
	unlisted := []error{err}
	var clusters []*Cluster
	for _, name := range names {
		cluster, err := Clusters.Get(r, name)
		switch {
		case err != nil:
			// One that is not found was deleted after it was listed.
			unlisted = append(unlisted, problem.On(r.ARN("eks", "cluster/"+name), problem.UnlessNotFound(err)))
		case cluster.Status == "DELETING":
			unlisted = append(unlisted, problem.Skip("cluster "+name+" is being deleted"))
		default:
			clusters = append(clusters, cluster)
		}
	}
	return clusters, errors.Join(unlisted...)
}

// ListAddons returns a cluster's add-ons that could be read, and why there may be more.
func ListAddons(r inventory.Reader, c *Cluster) ([]*Addon, error) {
	return listMembers(r, c, AddonNames, Addons)
}

// ListNodegroups returns a cluster's managed node groups that could be read, and why there may be more.
func ListNodegroups(r inventory.Reader, c *Cluster) ([]*Nodegroup, error) {
	return listMembers(r, c, NodegroupNames, Nodegroups)
}

// ListFargateProfiles returns a cluster's Fargate profiles that could be read, and why there may be more.
func ListFargateProfiles(r inventory.Reader, c *Cluster) ([]*FargateProfile, error) {
	return listMembers(r, c, FargateProfileNames, FargateProfiles)
}

// listMembers lists one kind of thing in a cluster and describes each, passing over those deleted meanwhile.
func listMembers[V any](r inventory.Reader, c *Cluster, list *inventory.Lookup[[]string], describe *inventory.Lookup[V]) ([]V, error) {
	names, err := list.Get(r, c.Name)
	unlisted := []error{problem.UnlessNotFound(err)}
	members := make([]V, 0, len(names))
	for _, name := range names {
		member, err := describe.Get(r, c.Name, name)
		if err != nil {
			unlisted = append(unlisted, problem.UnlessNotFound(err))
			continue
		}
		members = append(members, member)
	}
	return members, errors.Join(unlisted...)
}
