# A group that could scale to nothing is given a minimum. A state that leaves the minimum out means 0.
base: nodegroup.yaml
state: {resources: {aws_eks_node_group.app: {attributes: {scaling_config: [{min_size: 0, max_size: 10}]}}}}
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["scaling_config.min_size: the state has 0, and AWS has 1."]
healthy:
  live: {nodegroups: {prod/app: {min_size: 0}}}
  state: {resources: {aws_eks_node_group.app: {attributes: {scaling_config: [{min_size: null, max_size: 10}]}}}}
