# CoreDNS lacks pods, EKS gives no reason, and the only node group has a taint. In the twin it runs on untainted nodes.
base: tainted.yaml
live:
  addons:
    prod/coredns: {status: DEGRADED, issues: [{code: InsufficientNumberOfReplicas, message: too few replicas}]}
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: [], configuration: ""}
    nodegroups:
      prod/app: {taints: []}
