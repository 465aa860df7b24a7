# A custom image gives no version, and the one on record is behind.
base: custom.yaml
live:
  nodegroups: {prod/app: {version: "1.31"}}
  template_versions: {lt-eks/2: {image_id: ami-unknown}}
want:
  - subject: app
    cause: behind
    severity: low
    confidence: possible
    says: [the one that EKS has on record, Set the image to one for Kubernetes 1.32.]
healthy:
  live: {template_versions: {lt-eks/2: {image_id: ami-al2023}}}
