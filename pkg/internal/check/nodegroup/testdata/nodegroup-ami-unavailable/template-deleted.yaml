# A deleted template hides whether its image is back.
base: self-managed.yaml
live: {template_versions: {lt-own/1: not-found}}
outcomes: {workers: superseded}
