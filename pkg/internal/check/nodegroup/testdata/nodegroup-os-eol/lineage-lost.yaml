# The image is the same as ever, but the one that it was built from has been removed.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-orphan}}}
outcomes: {workers: skipped}
skipped: [its source ami-gone is gone]
