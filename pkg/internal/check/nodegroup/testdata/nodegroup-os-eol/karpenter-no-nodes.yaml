# A pool with no nodes is not listed, and the cluster's own outcome shows that it has not gone with its cluster.
base: cluster.yaml
outcomes: {prod: not-applicable}
