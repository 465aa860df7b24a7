# The user data may set taints and cannot be read, so the fix has no NodeConfig.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: AL2_x86_64}}
  template_versions: {lt-app/1: denied}
want:
  - subject: app
    severity: high
    confidence: confirmed
    fix: {user_data: "", cli: ""}
outcomes: {app: gap}
gaps: [template_versions is denied]
healthy:
  live: {nodegroups: {prod/app: {ami_type: AL2023_x86_64_STANDARD}}}
