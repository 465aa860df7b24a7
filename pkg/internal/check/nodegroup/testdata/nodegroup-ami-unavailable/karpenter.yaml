# A pool's nodes run an image that is gone, but its EC2NodeClass may select another by now.
base: cluster.yaml
live: {karpenter_pools: {all: [{cluster: prod, name: general, images: [ami-gone]}]}}
want:
  - subject: pool/general
    severity: critical
    confidence: possible
    says: [may already select another]
healthy:
  live: {karpenter_pools: {all: [{cluster: prod, name: general, images: [ami-al2023]}]}}
