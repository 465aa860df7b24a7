# A deregistered image hides its operating system.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-gone}}}
outcomes: {workers: superseded}
