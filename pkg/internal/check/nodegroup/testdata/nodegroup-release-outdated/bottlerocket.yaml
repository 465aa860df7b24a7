# A Bottlerocket release has no date, so its age is that of its image.
base: self-managed.yaml
live:
  template_versions: {lt-own/1: {image_id: ami-bottlerocket}}
  parameters: {/aws/service/bottlerocket/aws-k8s-1.32/x86_64/latest/image_version: 1.60.0-12345678}
want:
  - subject: workers
    severity: medium
    confidence: confirmed
    says: [200 days old, Set the image to a current one.]
healthy:
  live: {images: {ami-bottlerocket: {name: bottlerocket-aws-k8s-1.32-x86_64-v1.60.0-12345678}}}
