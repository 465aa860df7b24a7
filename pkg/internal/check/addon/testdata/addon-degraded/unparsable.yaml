# The configuration cannot be read, so neither can the tolerations.
base: down.yaml
live:
  addons:
    prod/coredns:
      configuration: '{hunter2'
want:
  - subject: coredns
    cause: unknown
    severity: high
    confidence: confirmed
    says: [could not be checked]
    hidden_causes: [addon-untolerated-taint]
outcomes: {coredns: gap}
gaps: [neither a JSON nor a YAML object]
