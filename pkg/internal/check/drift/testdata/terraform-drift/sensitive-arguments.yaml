# A sensitive number, list item, block or whole map is skipped, and is not passed.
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
outcomes: {aws_eks_node_group.app: skipped}
skipped:
  - "sensitive: disk_size, subnet_ids, launch_template.id, labels, scaling_config.min_size, scaling_config.max_size, launch_template.version, tags"
