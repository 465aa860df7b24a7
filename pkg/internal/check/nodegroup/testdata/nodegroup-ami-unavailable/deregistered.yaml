# A clean-up job has removed the image, and a stack owns the group.
base: custom.yaml
live:
  nodegroups: {prod/app: {tags: {"aws:cloudformation:stack-name": nodes, "aws:cloudformation:logical-id": Group}}}
  template_versions: {lt-eks/2: {image_id: ami-gone}}
want:
  - subject: app
    severity: critical
    confidence: confirmed
    says: [EC2 does not list ami-gone, change LaunchTemplate.Version of Group]
healthy:
  live: {template_versions: {lt-eks/2: {image_id: ami-al2023}}}
