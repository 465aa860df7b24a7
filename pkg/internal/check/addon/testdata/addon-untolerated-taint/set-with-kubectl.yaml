# The scheduler names a taint that no group has.
base: down.yaml
live:
  nodegroups:
    prod/app: {taints: []}
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "2 node(s) had untolerated taint {byhand: yes}."
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: confirmed
    says: [set on the nodes themselves, '{"key":"byhand","operator":"Equal","value":"yes"}']
