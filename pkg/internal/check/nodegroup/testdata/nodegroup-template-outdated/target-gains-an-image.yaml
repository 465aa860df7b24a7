# The newer version names an image, and the group's is chosen by EKS.
base: managed.yaml
live:
  template_versions:
    lt-app/$Default: {number: 2, image_id: ami-al2023}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["a new group is needed"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
