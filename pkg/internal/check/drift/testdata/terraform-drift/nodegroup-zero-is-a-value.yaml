# A label, a taint's value and a minimum size that have become 0 have changed like any other.
base: nodegroup.yaml
live: {nodegroups: {prod/app: {min_size: 0, labels: {gpus: "0"}, taints: [{key: dedicated, value: "0", effect: NoSchedule}]}}}
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - "labels: the state has {team = web}, and AWS has {gpus = 0, team = web}."
      - "key = dedicated, value = 0}]."
      - "scaling_config.min_size: the state has 1, and AWS has 0."
healthy:
  state:
    resources:
      aws_eks_node_group.app:
        attributes:
          labels: {gpus: "0"}
          taint: [{key: dedicated, value: "0", effect: NO_SCHEDULE}]
          scaling_config: [{min_size: 0, max_size: 10}]
