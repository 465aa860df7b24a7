# The group's template has no id yet, and is the only one that the plan creates. It names an Amazon Linux 2 image.
base: plan.yaml
plan:
  resource_changes:
    aws_launch_template.app: {change: {after: {image_id: ami-al2}}}
    aws_eks_node_group.app: {change: {after: {ami_type: null, launch_template: [{}]}, after_unknown: {launch_template: [{id: true}]}}}
want:
  - subject: aws_eks_node_group.app
    severity: high
    confidence: likely
healthy:
  plan: {resource_changes: {aws_launch_template.app: {change: {after: {image_id: ami-al2023}}}}}
