# A plan gets Terraform to paste, and no command.
base: plan.yaml
want:
  - subject: aws_eks_addon.this
    cause: invalid
    severity: medium
    confidence: likely
    says: [as planned, 'jsonencode(']
    fix:
      cli: ""
      configuration_values: >-
        {"replicaCount":731,"tolerations":[{"effect":"NoExecute","key":"ledger","operator":"Exists"}]}
