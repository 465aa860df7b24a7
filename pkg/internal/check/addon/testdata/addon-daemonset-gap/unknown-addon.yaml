# A schema does not say which workloads are DaemonSets.
base: tainted.yaml
live:
  addon_names: {prod: [vendor-agent]}
outcomes: {vendor-agent: skipped}
skipped: [vendor-agent has a DaemonSet]
