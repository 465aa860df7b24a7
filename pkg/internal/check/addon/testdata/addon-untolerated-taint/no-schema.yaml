# With no schema to check a configuration against, none is offered.
base: down.yaml
live:
  addon_schemas: {coredns/v1.12.1-eksbuild.2: not-found}
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says: [EKS has no configuration schema]
    fix:
      cli: ""
      configuration_values: ""
