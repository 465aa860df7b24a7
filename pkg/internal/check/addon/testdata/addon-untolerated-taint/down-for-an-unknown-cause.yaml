# The taint has gone but CoreDNS is still down, which is no fix.
base: down.yaml
live:
  nodegroups:
    prod/app: {taints: []}
outcomes: {coredns: superseded}
