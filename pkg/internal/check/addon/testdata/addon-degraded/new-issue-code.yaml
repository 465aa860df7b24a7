# EKS gives a code that is not known.
base: down.yaml
live:
  addons:
    prod/coredns: {status: UPDATE_FAILED, issues: [{code: BrandNewCode, message: something new}]}
want:
  - subject: coredns
    cause: unknown
    severity: high
    confidence: confirmed
    says: [BrandNewCode]
