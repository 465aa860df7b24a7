# No check reports an image that a plan names and EC2 does not list, so the group is skipped.
base: plan.yaml
plan: {resource_changes: {aws_launch_template.app: {change: {after: {image_id: ami-gone}}}}}
outcomes: {aws_eks_node_group.app: skipped}
skipped: [its image ami-gone could not be found]
