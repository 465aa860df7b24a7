# A plan has null where a live cluster has an empty list.
plan:
  resource_changes:
    aws_eks_cluster.prod: {change: {actions: [create], after: {name: prod, enabled_cluster_log_types: null}}}
want:
  - subject: aws_eks_cluster.prod
    severity: medium
    confidence: confirmed
healthy:
  plan: {resource_changes: {aws_eks_cluster.prod: {change: {after: {enabled_cluster_log_types: [audit]}}}}}
