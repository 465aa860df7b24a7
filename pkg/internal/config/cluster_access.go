package config

import "github.com/driftwatch/driftwatch/pkg/internal/globs"

// ClusterAccess says which clusters' Kubernetes APIs are read.
type ClusterAccess struct {
	Enabled bool `hcl:"enabled"`
	// Exclude holds globs of cluster names or ARNs.
	Exclude []string `hcl:"exclude,optional"`
}

// Allows reports whether a cluster may be read.
func (c ClusterAccess) Allows(name, arn string) bool {
	return c.Enabled && (len(c.Exclude) == 0 || !globs.New(c.Exclude...).Match(name, arn))
}
