# The version on record is the cluster's, which proves nothing of an image that can no longer be read.
base: custom.yaml
live: {template_versions: {lt-eks/2: {image_id: ami-gone}}}
outcomes: {app: superseded}
