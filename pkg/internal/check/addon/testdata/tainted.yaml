# The cluster's only node group has a taint.
base: cluster.yaml
live:
  nodegroups:
    prod/app: {taints: [{key: dedicated, value: app, effect: NoSchedule}]}
