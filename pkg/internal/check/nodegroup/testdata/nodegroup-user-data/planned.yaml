# A plan gives a bare script to a group whose user data EKS must merge.
base: plan.yaml
plan: {resource_changes: {aws_launch_template.app: {change: {after: {user_data: "#!/bin/bash\necho hunter2\n"}}}}}
want:
  - subject: aws_eks_node_group.app
    cause: not-mime
    severity: high
    confidence: likely
    fix: {summary: "Wrap the user data, uncompressed, in a MIME multipart message."}
healthy:
  plan: {resource_changes: {aws_launch_template.app: {change: {after: {user_data: ""}}}}}
