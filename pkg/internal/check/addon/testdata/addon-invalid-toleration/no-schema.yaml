# The tolerations are valid, but with no schema their key cannot be checked.
base: cluster.yaml
live:
  addons:
    prod/coredns:
      configuration: 'tolerations: [{key: a}]'
  addon_schemas: {coredns/v1.12.1-eksbuild.2: not-found}
outcomes: {coredns: judged, keys: skipped}
skipped: [EKS has no configuration schema]
