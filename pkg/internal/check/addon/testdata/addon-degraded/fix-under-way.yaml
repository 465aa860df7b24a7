# The toleration is being applied, so that the pods are still missing is no news.
base: down.yaml
live:
  addons:
    prod/coredns:
      configuration: 'tolerations: [{key: dedicated, operator: Exists}]'
      status: UPDATING
want:
  - subject: coredns
    cause: unknown
    severity: high
    confidence: confirmed
    hidden_causes: [addon-untolerated-taint]
outcomes: {coredns: skipped}
skipped: [is UPDATING]
