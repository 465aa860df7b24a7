# The scheduler names a taint, but the untainted nodes are full.
base: down.yaml
live:
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "1 Too many pods, 2 node(s) had untolerated taint {gpu: }."
want:
  - subject: coredns
    cause: capacity
    severity: high
    confidence: confirmed
    fix:
      cli: ""
