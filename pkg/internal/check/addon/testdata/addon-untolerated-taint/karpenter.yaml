# Karpenter's nodes might take the pods.
base: down.yaml
live:
  karpenter_pools: {all: [{cluster: prod, name: general}]}
want:
  - subject: coredns
    cause: missing-toleration
    severity: high
    confidence: possible
    says: [Karpenter]
