# The newer version's image has been deregistered.
base: custom.yaml
live:
  template_versions:
    lt-app/$Default: {number: 2, image_id: ami-gone}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["EC2 does not list ami-gone"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
