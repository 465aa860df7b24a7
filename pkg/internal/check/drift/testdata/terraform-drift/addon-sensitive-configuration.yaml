# A sensitive configuration is compared by its hashes, so not even a number or a toleration of it is shown.
base: addon.yaml
live:
  comparable_addons:
    "*": {configuration: '{"replicaCount": 4711, "tolerations": [{"key": "hunter2"}]}'}
state:
  resources:
    aws_eks_addon.dns:
      attributes: {configuration_values: '{"replicaCount": 1234, "tolerations": [{"key": "hunter2"}]}'}
      sensitive_attributes: [[{type: get_attr, value: configuration_values}]]
want:
  - subject: aws_eks_addon.dns
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["outside Terraform: configuration_values.replicaCount.", "are not shown"]
    lacks: ["4711", "1234"]
healthy:
  live: {comparable_addons: {"*": {configuration: "tolerations: [{key: hunter2}]\nreplicaCount: 1234"}}}
