# A sensitive number, list item, block or whole map is compared, and only named. A sensitive one that matches is a pass.
base: nodegroup.yaml
state:
  resources:
    aws_eks_node_group.app:
      attributes:
        disk_size: 99
        subnet_ids: [hunter2, subnet-a]
        scaling_config: [{min_size: 5, max_size: 6}]
        labels: {hunter2: x}
        tags: {hunter2: x}
        tags_all: {hunter2: x}
      sensitive_attributes:
        - [{type: get_attr, value: disk_size}]
        - [{type: get_attr, value: subnet_ids}, {type: index, value: {type: number, value: 0}}]
        - [{type: get_attr, value: scaling_config}, {type: index, value: {type: number, value: 0}}]
        - [{type: get_attr, value: launch_template}]
        - [{type: get_attr, value: labels}]
        - [{type: get_attr, value: tags}]
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - "outside Terraform: subnet_ids, labels, scaling_config.min_size, scaling_config.max_size, tags."
    lacks: [subnet-, team, "has 5", "has 6"]
healthy:
  state:
    resources:
      aws_eks_node_group.app:
        attributes:
          subnet_ids: [subnet-b, subnet-a]
          scaling_config: [{min_size: 1, max_size: 10}]
          labels: {hunter2: null, team: web}
          tags: {hunter2: null}
          tags_all: {hunter2: null}
