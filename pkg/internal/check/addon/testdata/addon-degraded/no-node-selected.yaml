# No node has the label that the node selector asks for.
base: down.yaml
live:
  addons:
    prod/coredns:
      configuration: 'nodeSelector: {pool: system}'
want:
  - subject: coredns
    cause: no-nodes
    severity: high
    confidence: likely
    says: [No node suits the node selector]
