# The newer version's image is ahead of the cluster.
base: custom.yaml
live:
  template_versions:
    lt-app/$Default: {number: 2, image_id: ami-next}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["Upgrade the cluster first"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
