# The newer version sets what EKS refuses.
base: managed.yaml
live:
  template_versions:
    lt-app/$Default: {number: 2, prohibited: [IamInstanceProfile]}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["it sets IamInstanceProfile"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
