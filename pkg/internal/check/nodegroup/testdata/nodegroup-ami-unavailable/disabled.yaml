# The image of a launch configuration is disabled.
base: cluster.yaml
live:
  auto_scaling_groups:
    all: [{name: workers, arn: group/workers, tags: {kubernetes.io/cluster/prod: owned}, launch_configuration: workers-2021}]
  launch_configurations: {workers-2021: {image_id: ami-al2023}}
  images: {ami-al2023: {state: disabled}}
want:
  - subject: workers
    severity: critical
    confidence: confirmed
    says: [is disabled., A launch configuration cannot be edited]
healthy:
  live: {images: {ami-al2023: {state: available}}}
