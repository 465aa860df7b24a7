# The configuration already breaks the schema. The key of an annotation is free text, and is not quoted.
base: down.yaml
live:
  addons:
    prod/coredns:
      configuration: 'podAnnotations: {hunter2: 1}'
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says: ['podAnnotations.* breaks the schema''s type rule']
    private_fix:
      configuration_values: ""
