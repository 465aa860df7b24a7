# The plan does not know the cluster's name, so it cannot be held against the script's.
base: plan.yaml
plan:
  resource_changes:
    aws_launch_template.app: {change: {after: {image_id: ami-al2, user_data: "#!/bin/bash\n/etc/eks/bootstrap.sh staging\n"}}}
    aws_eks_node_group.app: {change: {after: {cluster_name: null}, after_unknown: {cluster_name: true}}}
outcomes: {aws_eks_node_group.app: skipped}
skipped: [a cluster whose name is not known until apply]
