# An image of no known family may join in any way.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-unknown, user_data: ""}}}
outcomes: {workers: not-applicable}
