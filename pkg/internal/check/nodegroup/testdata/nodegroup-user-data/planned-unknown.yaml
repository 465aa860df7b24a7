# The plan no longer knows the user data.
base: plan.yaml
plan: {resource_changes: {aws_launch_template.app: {change: {after: {user_data: null}, after_unknown: {user_data: true}}}}}
outcomes: {aws_eks_node_group.app: skipped}
skipped: [is not known until apply]
