# The scheduler blames taints too. What it says of preemption is no reason.
base: down.yaml
live:
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "2 node(s) had untolerated taint(s). preemption: 2 Too many pods"
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: confirmed
