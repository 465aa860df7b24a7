# EC2 does not say who made the version in use.
base: managed.yaml
live: {template_versions: {lt-eks/2: {created_by: null}}}
outcomes: {app: skipped}
skipped: [whose author EC2 does not give]
