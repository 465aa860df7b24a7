# The version is gone, and whether the template is too cannot be read. So no cause is claimed.
base: managed.yaml
live: {template_versions: {lt-app/1: not-found, lt-app/$Default: denied}}
want:
  - subject: app
    severity: high
    confidence: likely
    lacks: [new group]
outcomes: {app: gap}
gaps: [template_versions is denied]
healthy:
  live: {template_versions: {lt-app/1: {id: lt-app, number: 1}}}
