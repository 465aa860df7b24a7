# A deleted template hides its user data.
base: managed.yaml
live: {template_versions: {lt-app/1: not-found}}
outcomes: {app: superseded}
