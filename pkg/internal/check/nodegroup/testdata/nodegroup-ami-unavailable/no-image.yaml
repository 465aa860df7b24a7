# The template names no image at all.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: null}}}
outcomes: {workers: skipped}
skipped: [names no image]
