# Of two tainted groups, the fix chooses the one with no GPUs, though it has more taints.
base: down.yaml
live:
  nodegroup_names: {prod: [app, other]}
  nodegroups:
    prod/app: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
    prod/other: {taints: [{key: a, effect: NoSchedule}, {key: b, effect: NoSchedule}]}
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says: ['adds a toleration for a:NoSchedule, b:NoSchedule under']
