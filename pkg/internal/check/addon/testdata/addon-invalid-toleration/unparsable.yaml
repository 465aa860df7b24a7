# The configuration is not an object.
base: cluster.yaml
live:
  addons:
    prod/coredns:
      configuration: '[hunter2]'
outcomes: {coredns: gap}
gaps: [neither a JSON nor a YAML object]
