package collect

import (
	"context"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/kube"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// optOutTag, set to "false" on a cluster, keeps driftwatch off its API whatever the configuration says.
const optOutTag = "driftwatch:cluster-access"

// kube returns a client for a cluster that was described earlier. One that may not be read is "not allowed", which is no gap.
func (c *Region) kube(name string) (*kube.Client, error) {
	described, _ := c.described.Load(name)
	cluster, ok := described.(*resource.Cluster)
	if !ok || cluster.Endpoint == "" || strings.EqualFold(cluster.Tags[optOutTag], "false") || !c.shared.ClusterAccess.Allows(cluster.Name, cluster.ARN) {
		return nil, problem.ErrNotAllowed
	}
	return kube.New(c.cfg, cluster)
}

func (c *Region) kubeNodes(ctx context.Context, cluster string) ([]resource.KubeNode, error) {
	client, err := c.kube(cluster)
	if err != nil {
		return nil, err
	}
	return client.Nodes(ctx)
}

func (c *Region) kubeWorkloads(ctx context.Context, key string) ([]resource.KubeWorkload, error) {
	cluster, namespace, _ := strings.Cut(key, "/")
	client, err := c.kube(cluster)
	if err != nil {
		return nil, err
	}
	return client.Workloads(ctx, namespace)
}
