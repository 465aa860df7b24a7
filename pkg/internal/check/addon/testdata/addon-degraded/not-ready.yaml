# The only taint is the one with which Kubernetes marks a node that is not ready.
base: down.yaml
live:
  nodegroups:
    prod/app: {taints: []}
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "2 node(s) had untolerated taint {node.kubernetes.io/not-ready: }."
want:
  - subject: coredns
    cause: capacity
    severity: high
    confidence: confirmed
