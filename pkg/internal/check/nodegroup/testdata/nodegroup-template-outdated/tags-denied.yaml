# The template may be a stack's, and its tags cannot be read, so there is no command.
base: managed.yaml
live:
  template_tags: {lt-app: denied}
  template_versions:
    lt-app/$Default: {number: 2}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["tags could not be read"]
    fix: {cli: ""}
outcomes: {app: gap}
gaps: [template_tags is denied]
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
