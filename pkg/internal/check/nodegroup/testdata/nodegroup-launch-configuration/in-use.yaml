# A group of the cluster uses a launch configuration. So does one that is no part of it.
base: cluster.yaml
live:
  auto_scaling_groups:
    all:
      - {name: workers, arn: group/workers, tags: {kubernetes.io/cluster/prod: owned}, launch_configuration: workers-2021}
      - {name: web, arn: group/web, launch_configuration: web-2021}
want:
  - subject: workers
    severity: medium
    confidence: confirmed
    says: [Auto Scaling group workers of cluster prod uses, workers-2021]
outcomes: {web: not-applicable}
healthy:
  live:
    auto_scaling_groups:
      all: [{name: workers, arn: group/workers, tags: {kubernetes.io/cluster/prod: owned}, template: {id: lt-own, version: "1"}}]
