# A conflict is reported even while taints keep the pods away. The add-on is a stack's.
base: down.yaml
live:
  addons:
    prod/coredns:
      tags: {"aws:cloudformation:stack-name": core, "aws:cloudformation:logical-id": Dns}
      issues: [{code: InsufficientNumberOfReplicas}, {code: ConfigurationConflict}]
want:
  - subject: coredns
    cause: conflict
    severity: high
    confidence: confirmed
    says: [CloudFormation stack core]
