# A node selector rules out the untainted group.
base: down.yaml
live:
  nodegroup_names: {prod: [app, other]}
  addons:
    prod/coredns:
      configuration: 'nodeSelector: {eks.amazonaws.com/nodegroup: app}'
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
