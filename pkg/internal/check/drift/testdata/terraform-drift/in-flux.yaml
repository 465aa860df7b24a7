# What EKS is working on differs from its state for a while, as during an apply.
live:
  nodegroups:
    prod/app: {name: app, status: UPDATING, version: "1.36"}
    prod/old: {name: old, status: DELETING, version: "1.36"}
  comparable_addons:
    prod/coredns: {name: coredns, status: CREATING, version: v2}
state:
  resources:
    aws_eks_node_group.app: {attributes: {arn: "arn:aws:eks:us-east-1:111122223333:nodegroup/prod/app/1", version: "1.35"}}
    aws_eks_node_group.old: {attributes: {arn: "arn:aws:eks:us-east-1:111122223333:nodegroup/prod/old/1", version: "1.35"}}
    aws_eks_addon.dns: {attributes: {arn: "arn:aws:eks:us-east-1:111122223333:addon/prod/coredns/1", addon_version: v1}}
outcomes: {aws_eks_node_group.app: skipped, aws_eks_node_group.old: skipped, aws_eks_addon.dns: skipped}
skipped: [while it is UPDATING, while it is DELETING, while it is CREATING]
