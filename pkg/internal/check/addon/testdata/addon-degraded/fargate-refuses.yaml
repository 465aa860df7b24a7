# Fargate cannot run a privileged pod.
base: down.yaml
live:
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "Pod not supported on Fargate: invalid SecurityContext fields: Privileged"
want:
  - subject: coredns
    cause: fargate
    severity: high
    confidence: confirmed
    says: [narrow the profile]
    fix:
      cli: ""
