# A label with an empty value is added, and a tag with one is taken away.
base: nodegroup.yaml
live: {nodegroups: {prod/app: {labels: {spot: ""}}}}
state: {resources: {aws_eks_node_group.app: {attributes: {tags_all: {backup: ""}}}}}
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - 'labels: the state has {team = web}, and AWS has {spot = "", team = web}.'
      - 'tags.backup: the state has "", and AWS has nothing.'
healthy:
  live: {nodegroups: {prod/app: {labels: {spot: null}, tags: {backup: ""}}}}
