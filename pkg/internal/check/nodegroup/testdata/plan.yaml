# A plan that creates a healthy managed group and its template.
base: cluster.yaml
plan:
  resource_changes:
    aws_launch_template.app:
      change: {actions: [create], after: {name: app, user_data: ""}, after_unknown: {id: true}}
    aws_eks_node_group.app:
      change:
        actions: [create]
        after: {cluster_name: prod, ami_type: AL2023_x86_64_STANDARD, launch_template: [{name: app}]}
