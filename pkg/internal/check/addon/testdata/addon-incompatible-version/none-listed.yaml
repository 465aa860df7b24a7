# EKS lists no version at all, which says nothing of this one.
base: cluster.yaml
live:
  addon_versions: {coredns/1.33: []}
outcomes: {coredns: skipped}
skipped: [EKS lists no version of add-on coredns]
