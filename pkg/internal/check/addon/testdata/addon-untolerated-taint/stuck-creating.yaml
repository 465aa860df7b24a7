# An add-on that is still CREATING is diagnosed once it has health issues.
base: down.yaml
live:
  addons:
    prod/coredns: {status: CREATING}
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says: [is CREATING]
outcomes: {coredns: skipped}
skipped: [is CREATING]
