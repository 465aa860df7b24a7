# The cluster's API does not answer. The EKS API's view opens a finding, but cannot resolve one.
base: down.yaml
live:
  kube_nodes: {prod: denied}
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    hidden_causes: [addon-degraded]
outcomes: {coredns: gap}
gaps: [kube_nodes]
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: []}
    nodegroups:
      prod/app: {taints: []}
  outcomes: {coredns: gap}
  gaps: [kube_nodes]
