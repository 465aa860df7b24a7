# One of a pool's images is Amazon Linux 2. The stack that owns the cluster does not own the pool.
base: cluster.yaml
live:
  clusters: {prod: {tags: {"aws:cloudformation:stack-name": nodes, "aws:cloudformation:logical-id": Cluster}}}
  karpenter_pools:
    all:
      - {cluster: prod, name: general, images: [ami-unknown, ami-al2]}
      - {cluster: staging, name: other, images: [ami-al2]}
want:
  - subject: pool/general
    severity: high
    confidence: confirmed
    says: [Karpenter pool general of cluster prod runs, in the EC2NodeClass of pool general]
    lacks: [CloudFormation]
    fix: {cli: "", user_data: ""}
healthy:
  live: {karpenter_pools: {all: [{cluster: prod, name: general, images: [ami-al2023]}]}}
