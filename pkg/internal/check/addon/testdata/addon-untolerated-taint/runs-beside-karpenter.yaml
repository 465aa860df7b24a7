# CoreDNS runs, which ends an alert. Whether Karpenter's nodes would take a new pod cannot be told.
base: tainted.yaml
live:
  karpenter_pools: {all: [{cluster: prod, name: general}]}
outcomes: {coredns: judged, nodes-out-of-sight: skipped}
skipped: [Karpenter]
