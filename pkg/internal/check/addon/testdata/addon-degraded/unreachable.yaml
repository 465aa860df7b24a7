# The cluster's API does not answer, and may have shown a taint that the EKS API does not.
base: down.yaml
live:
  nodegroups:
    prod/app: {taints: []}
  kube_nodes: {prod: denied}
want:
  - subject: coredns
    cause: unknown
    severity: high
    confidence: confirmed
    hidden_causes: [addon-untolerated-taint]
outcomes: {coredns: gap}
gaps: [kube_nodes]
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: []}
    kube_nodes: {prod: not-allowed}
