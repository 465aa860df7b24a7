# A removed image is not an up-to-date one.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-gone}}}
outcomes: {workers: superseded}
