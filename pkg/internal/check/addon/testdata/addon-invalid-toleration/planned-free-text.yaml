# A plan is judged in CI, so not even the terminal gets a document with free text.
base: plan.yaml
plan:
  resource_changes:
    aws_eks_addon.this:
      change:
        after: {configuration_values: '{corefile: hunter2, tolerations: [{key: a, operator: In}]}'}
want:
  - subject: aws_eks_addon.this
    cause: invalid
    severity: medium
    confidence: likely
    private_fix:
      terraform: ""
      configuration_values: ""
