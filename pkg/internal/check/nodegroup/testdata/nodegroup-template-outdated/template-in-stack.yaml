# A stack owns the template, and so perhaps the group, which it has not tagged.
base: managed.yaml
live:
  template_tags: {lt-app: {"aws:cloudformation:stack-name": nodes, "aws:cloudformation:logical-id": Template}}
  template_versions:
    lt-app/$Default: {number: 2}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["owns the template: change the group's LaunchTemplate.Version there"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
