# Pruning the old version does not bring the group up to date.
base: managed.yaml
live: {template_versions: {lt-app/1: not-found}}
outcomes: {app: superseded}
