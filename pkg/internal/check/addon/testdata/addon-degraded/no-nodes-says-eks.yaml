# EKS says that there are no nodes, so a denied listing does not hide the cause.
base: down.yaml
live:
  auto_scaling_groups: {all: denied}
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "no nodes available to schedule pods"
want:
  - subject: coredns
    cause: no-nodes
    severity: high
    confidence: confirmed
    hidden_causes: [addon-untolerated-taint]
outcomes: {coredns: gap}
gaps: [auto_scaling_groups]
