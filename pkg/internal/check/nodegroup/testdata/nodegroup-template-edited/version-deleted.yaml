# Deleting the edited version does not undo the edit.
base: managed.yaml
live: {template_versions: {lt-eks/2: not-found}}
outcomes: {app: superseded}
