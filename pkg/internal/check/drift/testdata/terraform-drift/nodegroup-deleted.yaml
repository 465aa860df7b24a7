# The group was deleted by hand. Its address has a key, which the shell must not take apart.
live: {nodegroups: {prod/app: not-found}}
state:
  resources:
    aws_eks_node_group.this["app"]:
      attributes: {arn: "arn:aws:eks:us-east-1:111122223333:nodegroup/prod/app/1"}
want:
  - subject: aws_eks_node_group.this["app"]
    cause: deleted
    severity: medium
    confidence: confirmed
    says: [no longer exists]
    fix: {cli: "terraform plan '-target=aws_eks_node_group.this[\"app\"]'"}
healthy:
  live: {nodegroups: {prod/app: {name: app, status: ACTIVE}}}
