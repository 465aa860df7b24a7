# An image of no known family gives no version.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-unknown}}}
outcomes: {workers: not-applicable}
