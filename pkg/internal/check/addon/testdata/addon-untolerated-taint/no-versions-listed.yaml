# EKS lists no version at all, which does not show that none has the key.
base: down.yaml
live:
  addon_schemas:
    "*": '{"additionalProperties": false}'
    coredns/v1.12.1-eksbuild.2: ""
  addon_versions: {coredns/1.33: []}
want:
  - subject: coredns
    cause: not-configurable
    severity: critical
    confidence: likely
    says: [to a version with a key]
    lacks: [No version]
