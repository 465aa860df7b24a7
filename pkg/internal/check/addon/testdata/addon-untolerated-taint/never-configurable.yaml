# No later version has a key for tolerations either.
base: down.yaml
live:
  addon_schemas:
    "*": '{"additionalProperties": false}'
    coredns/v1.12.1-eksbuild.2: ""
  addon_versions: {coredns/1.33: [{version: v1.12.1-eksbuild.9}]}
want:
  - subject: coredns
    cause: not-configurable
    severity: critical
    confidence: likely
    says: [No version for this cluster]
