# The message quotes a sensitive name, so a plain one stands in for it.
plan:
  resource_changes:
    aws_eks_node_group.app:
      change:
        actions: [create]
        after: {node_group_name: hunter2, capacity_type: SPOT, labels: {team: web}}
        after_sensitive: {node_group_name: true}
want:
  - subject: aws_eks_node_group.app
    severity: medium
    confidence: confirmed
    says: [A condition of rule on-demand is false.]
healthy:
  plan: {resource_changes: {aws_eks_node_group.app: {change: {after: {capacity_type: ON_DEMAND}}}}}
