# The newer version sets an instance type, as the group does.
base: managed.yaml
live:
  nodegroups: {prod/app: {instance_types: [m6i.large]}}
  template_versions:
    lt-app/$Default: {number: 2, instance_type: m7i.large}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["and so does the group"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
