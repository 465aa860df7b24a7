# CoreDNS runs, but the only group's user data cannot be read, and may set a taint.
base: cluster.yaml
live:
  nodegroups:
    prod/app: {template: {id: lt-1, version: "1"}}
  template_versions: {"*": denied}
outcomes: {coredns: gap}
gaps: [template_versions]
