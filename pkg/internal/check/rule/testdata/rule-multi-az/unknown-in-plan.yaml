# A plan that no longer knows the zones has not mended them.
plan:
  resource_changes:
    aws_autoscaling_group.web: {change: {actions: [create], after: {availability_zones: [a]}}}
want:
  - subject: aws_autoscaling_group.web
    severity: medium
    confidence: confirmed
healthy:
  plan:
    resource_changes:
      aws_autoscaling_group.web: {change: {after: {availability_zones: null}, after_unknown: {availability_zones: true}}}
  outcomes: {aws_autoscaling_group.web: skipped}
  skipped: [left to the live scan]
