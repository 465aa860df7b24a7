# The only group is empty.
base: down.yaml
live:
  nodegroups:
    prod/app: {desired_size: 0}
want:
  - subject: coredns
    cause: no-nodes
    severity: high
    confidence: likely
    says: [no node that can take a pod]
