# A group that cannot be described is not a cluster with no nodes.
base: down.yaml
live:
  nodegroups: {prod/app: denied}
want:
  - subject: coredns
    cause: unknown
    severity: high
    confidence: confirmed
    hidden_causes: [addon-untolerated-taint]
outcomes: {coredns: gap}
gaps: [nodegroups]
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: []}
