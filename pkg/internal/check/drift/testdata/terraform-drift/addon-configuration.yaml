# Numbers are shown. Text may be a secret, so only its name is.
base: addon.yaml
live:
  comparable_addons:
    "*": {service_account_role: role, configuration: '{"replicaCount": 5, "corefile": "hunter2 again", "env": {"KEY": "hunter2"}}'}
want:
  - subject: aws_eks_addon.dns
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - "service_account_role_arn: the state has nothing, and AWS has role."
      - "configuration_values.replicaCount: the state has 2, and AWS has 5."
      - "configuration_values.corefile differs. Its values may be secret, and are not shown."
      - "configuration_values.env.KEY: the state has nothing, and AWS has a value that is not shown."
healthy:
  live: {comparable_addons: {"*": {service_account_role: "", configuration: "replicaCount: 2\ncorefile: hunter2"}}}
