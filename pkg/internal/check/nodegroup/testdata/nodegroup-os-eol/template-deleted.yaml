# A deleted template hides the image, which is no proof that it has changed.
base: self-managed.yaml
live: {template_versions: {lt-own/1: not-found}}
outcomes: {workers: superseded}
