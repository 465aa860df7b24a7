# A group that was read in full takes the pods, whatever else could not be listed.
base: cluster.yaml
live:
  auto_scaling_groups: {all: denied}
outcomes: {coredns: judged}
