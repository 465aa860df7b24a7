# A pool's nodes run a deprecated image.
base: cluster.yaml
live: {karpenter_pools: {all: [{cluster: prod, name: general, images: [ami-old]}]}}
want:
  - subject: pool/general
    severity: medium
    confidence: confirmed
    says: [amiSelectorTerms]
healthy:
  live: {karpenter_pools: {all: [{cluster: prod, name: general, images: [ami-al2023]}]}}
