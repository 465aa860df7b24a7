# A stack owns the group.
base: managed.yaml
live:
  nodegroups: {prod/app: {tags: {"aws:cloudformation:stack-name": nodes, "aws:cloudformation:logical-id": Group}}}
  template_versions:
    lt-app/$Default: {number: 2}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["change LaunchTemplate.Version of Group there"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
