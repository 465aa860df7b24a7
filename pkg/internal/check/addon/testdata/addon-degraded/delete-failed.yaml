# The add-on could not be deleted, which taints have no part in.
base: down.yaml
live:
  addons:
    prod/coredns: {status: DELETE_FAILED, issues: []}
want:
  - subject: coredns
    cause: unknown
    severity: high
    confidence: confirmed
