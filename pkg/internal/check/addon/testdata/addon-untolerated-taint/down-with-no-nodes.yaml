# The tainted group has been scaled to zero, which is no fix.
base: down.yaml
live:
  nodegroups:
    prod/app: {desired_size: 0}
outcomes: {coredns: superseded}
