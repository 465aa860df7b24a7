# A team's own image has no recommended release.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-golden}}}
outcomes: {workers: not-applicable}
