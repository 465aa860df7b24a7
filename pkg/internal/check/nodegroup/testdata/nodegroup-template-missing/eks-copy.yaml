# EKS's own template is gone.
base: managed.yaml
live: {template_versions: {lt-eks/2: not-found}}
want:
  - subject: app
    cause: eks-copy
    severity: critical
    confidence: confirmed
    says: [Create a new group]
healthy:
  live: {template_versions: {lt-eks/2: {id: lt-eks, number: 2}}}
