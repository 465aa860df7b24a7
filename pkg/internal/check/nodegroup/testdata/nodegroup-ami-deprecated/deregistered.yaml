# A deprecated image that is then removed has got worse, not better.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-gone}}}
outcomes: {workers: superseded}
