# The new version has dropped one key and needs another.
base: cluster.yaml
live:
  addon_versions:
    coredns/1.33: [{version: v1.13.0-eksbuild.14}, {version: v1.13.0-eksbuild.9}]
  addons:
    prod/coredns:
      configuration: 'corefile: hunter2'
  addon_schemas: {coredns/v1.13.0-eksbuild.14: '{"additionalProperties": false, "required": ["zone"]}'}
want:
  - subject: coredns
    severity: medium
    confidence: confirmed
    says: ['corefile is not a key of this version; zone is required']
    fix:
      cli: ""
      terraform: ""
healthy:
  live:
    addons:
      prod/coredns: {version: v1.13.0-eksbuild.9}
