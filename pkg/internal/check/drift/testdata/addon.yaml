# An add-on that is as its state has it, though one side is JSON and the other YAML.
live:
  comparable_addons:
    "*":
      name: coredns
      arn: &arn "arn:aws:eks:us-east-1:111122223333:addon/prod/coredns/1"
      status: ACTIVE
      version: v1.12.1-eksbuild.2
      configuration: "corefile: hunter2\nreplicaCount: 2\n"
state:
  resources:
    aws_eks_addon.dns:
      attributes:
        arn: *arn
        addon_version: v1.12.1-eksbuild.2
        service_account_role_arn: ""
        configuration_values: '{"replicaCount": 2, "corefile": "hunter2"}'
