# Taints are the cause, which is another check's to report.
base: down.yaml
outcomes: {coredns: superseded}
