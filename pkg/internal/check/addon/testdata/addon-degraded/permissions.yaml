# EKS says that a permission is missing.
base: down.yaml
live:
  addons:
    prod/coredns: {status: UPDATE_FAILED, issues: [{code: AccessDenied, message: cannot patch namespaces}]}
want:
  - subject: coredns
    cause: permissions
    severity: high
    confidence: confirmed
    says: ['EKS reports AccessDenied: cannot patch namespaces']
