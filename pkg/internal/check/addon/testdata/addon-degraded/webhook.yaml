# EKS files a webhook's refusal under AccessDenied.
base: down.yaml
live:
  addons:
    prod/coredns: {status: UPDATE_FAILED, issues: [{code: AccessDenied, message: a webhook denied the request}]}
want:
  - subject: coredns
    cause: conflict
    severity: high
    confidence: confirmed
