# This version takes no configuration, and the key comes two builds later.
base: down.yaml
live:
  addon_schemas:
    "*": '{"additionalProperties": false}'
    coredns/v1.12.1-eksbuild.2: ""
    coredns/v1.12.1-eksbuild.10: &open '{"properties": {"tolerations": {}}}'
    coredns/v1.12.1-eksbuild.14: *open
  addon_versions:
    coredns/1.33: [{version: v1.12.1-eksbuild.14}, {version: v1.12.1-eksbuild.10}, {version: v1.12.1-eksbuild.9}]
want:
  - subject: coredns
    cause: not-configurable
    severity: critical
    confidence: likely
    says: [Update the add-on to v1.12.1-eksbuild.10]
    fix:
      cli: ""
      configuration_values: ""
