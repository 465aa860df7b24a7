# An old plan in a backend speaks of a group that has since been deleted.
base: plan.yaml
remote: true
live: {nodegroups: {prod/app: not-found}}
plan:
  resource_changes:
    aws_eks_node_group.app:
      change:
        actions: [update]
        before: {arn: "arn:aws:eks:us-east-1:111122223333:nodegroup/prod/app/1", cluster_name: prod, node_group_name: app}
        after: {ami_type: AL2_x86_64}
outcomes: {aws_eks_node_group.app: gone}
