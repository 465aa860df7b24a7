# The plan does not know whether the group has a template at all.
base: plan.yaml
plan: {resource_changes: {aws_eks_node_group.app: {change: {after: {launch_template: null}, after_unknown: {launch_template: true}}}}}
outcomes: {aws_eks_node_group.app: skipped}
skipped: [is not known until apply]
