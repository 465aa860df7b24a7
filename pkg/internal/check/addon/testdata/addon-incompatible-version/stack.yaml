# A CloudFormation stack manages the add-on.
base: cluster.yaml
live:
  addon_versions:
    coredns/1.33: [{version: v1.13.0-eksbuild.14}, {version: v1.13.0-eksbuild.9}]
  addons:
    prod/coredns:
      tags: {"aws:cloudformation:stack-name": core, "aws:cloudformation:logical-id": Dns}
want:
  - subject: coredns
    severity: medium
    confidence: confirmed
    says: ['CloudFormation stack core owns the add-on: change AddonVersion of Dns']
    fix:
      cli: ""
      terraform: ""
healthy:
  live:
    addons:
      prod/coredns: {version: v1.13.0-eksbuild.9}
