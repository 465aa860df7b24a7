# The plan does not know the template's image.
base: plan.yaml
plan: {resource_changes: {aws_launch_template.app: {change: {after_unknown: {image_id: true}}}}}
outcomes: {aws_eks_node_group.app: skipped}
skipped: [is not known until apply]
