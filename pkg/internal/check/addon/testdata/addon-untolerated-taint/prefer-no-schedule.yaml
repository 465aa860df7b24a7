# PreferNoSchedule keeps no pod off a node, so it is neither blamed nor tolerated.
base: down.yaml
live:
  nodegroups:
    prod/app:
      taints: [{key: spot, effect: PreferNoSchedule}, {key: dedicated, value: app, effect: NoSchedule}]
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    lacks: [spot]
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: []}
    nodegroups:
      prod/app: {taints: [{key: spot, effect: PreferNoSchedule}]}
