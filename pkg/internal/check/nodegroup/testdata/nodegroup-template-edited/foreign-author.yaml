# An administrator made the version of EKS's template that is in use.
base: managed.yaml
live: {template_versions: {lt-eks/2: {created_by: role/admin}}}
want:
  - subject: app
    severity: high
    confidence: likely
    says: [Version 2 of eks-1234 was made by role/admin.]
    lacks: [takes a new group]
healthy:
  live: {template_versions: {lt-eks/2: {number: 1}}}
