# Nodes fail to join, and the user data that may explain it cannot be read.
base: custom.yaml
live:
  nodegroups: {prod/app: {status: DEGRADED, issues: [{code: NodeCreationFailure}]}}
  template_versions: {lt-app/1: denied}
want:
  - subject: app
    cause: NodeCreationFailure
    severity: high
    confidence: confirmed
    hidden_causes: [nodegroup-user-data]
outcomes: {app: gap}
gaps: [template_versions is denied]
healthy:
  live: {nodegroups: {prod/app: {status: ACTIVE, issues: null}}}
