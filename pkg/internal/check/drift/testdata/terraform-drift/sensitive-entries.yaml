# Neither side of a sensitive tag or label is shown, and the other keys still are.
base: nodegroup.yaml
live: {nodegroups: {prod/app: {labels: {token: live-label, extra: "1"}, tags: {token: live-tag}}}}
state:
  resources:
    aws_eks_node_group.app:
      attributes: {labels: {token: hunter2}, tags: {token: hunter2}, tags_all: {token: hunter2}}
      sensitive_attributes:
        - [{type: get_attr, value: labels}, {type: index, value: {type: string, value: token}}]
        - [{type: get_attr, value: tags}, {type: index, value: {type: string, value: token}}]
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - "labels: the state has {team = web}, and AWS has {extra = 1, team = web}."
      - "tags.token differs. Its values may be secret, and are not shown."
    lacks: [live-label, live-tag]
healthy:
  live: {nodegroups: {prod/app: {labels: {extra: null}}}}
  files:
    main.tf: |
      resource "aws_eks_node_group" "app" {
        lifecycle {
          ignore_changes = [labels["token"], tags["token"]]
        }
      }
