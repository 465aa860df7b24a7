# The newer version's image cannot be looked up.
base: custom.yaml
live:
  parameters: {/team/image: denied}
  template_versions:
    lt-app/$Default: {number: 2, image_id: "resolve:ssm:/team/image"}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["could not be checked"]
    fix: {cli: ""}
outcomes: {app: gap}
gaps: [parameters is denied]
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
