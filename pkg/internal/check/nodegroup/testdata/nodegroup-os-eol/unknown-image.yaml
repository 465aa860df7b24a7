# Anyone can give an image Amazon's name, so nothing is said of this one: no finding, no gap and no skip.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-unknown}}}
outcomes: {workers: not-applicable}
