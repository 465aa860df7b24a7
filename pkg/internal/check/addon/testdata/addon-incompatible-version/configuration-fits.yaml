# EKS names no default, and the newest version accepts the configuration.
base: cluster.yaml
live:
  addon_versions:
    coredns/1.33: [{version: v1.13.0-eksbuild.14}, {version: v1.13.0-eksbuild.9}]
  addons:
    prod/coredns:
      configuration: 'corefile: hunter2'
  addon_schemas: {coredns/v1.13.0-eksbuild.14: "{}"}
want:
  - subject: coredns
    severity: medium
    confidence: confirmed
    says: ['--addon-version v1.13.0-eksbuild.14']
healthy:
  live:
    addons:
      prod/coredns: {version: v1.13.0-eksbuild.9}
