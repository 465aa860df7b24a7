# The launch configuration was replaced between two calls.
base: cluster.yaml
live:
  auto_scaling_groups:
    all: [{name: workers, arn: group/workers, tags: {kubernetes.io/cluster/prod: owned}, launch_configuration: workers-2021}]
  launch_configurations: {workers-2021: not-found}
outcomes: {workers: skipped}
skipped: [has no launch template or launch configuration]
