# Terraform marks the configuration as sensitive, so not a word or a number of it is shown or saved.
base: plan.yaml
plan:
  resource_changes:
    aws_eks_addon.this:
      change:
        after:
          configuration_values: '{replicaCount: 731, web: {tolerations: [{key: hunter2, operator: Maybe}]}}'
        after_sensitive: {configuration_values: true}
want:
  - subject: aws_eks_addon.this
    cause: misplaced
    severity: medium
    confidence: likely
    says: ['In its tolerations, operator is not Exists or Equal.']
    lacks: ['731', Maybe, web]
    private_fix:
      cli: ""
      terraform: ""
      configuration_values: ""
