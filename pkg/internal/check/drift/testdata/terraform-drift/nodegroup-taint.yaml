# Someone adds a taint in the console.
base: nodegroup.yaml
live: {nodegroups: {prod/app: {taints: [{key: dedicated, effect: NoSchedule}, {key: extra, effect: NoExecute}]}}}
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - "aws_eks_node_group.app was changed outside Terraform: taint."
      - "taint: the state has [{effect = NO_SCHEDULE, key = dedicated}], and AWS has [{effect = NO_EXECUTE, key = extra}, {effect = NO_SCHEDULE, key = dedicated}]."
    fix: {cli: terraform plan -target=aws_eks_node_group.app}
healthy:
  live: {nodegroups: {prod/app: {taints: [{key: dedicated, effect: NoSchedule}]}}}
