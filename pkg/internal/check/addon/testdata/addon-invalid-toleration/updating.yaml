# An update is under way, and may yet fail.
base: tainted.yaml
live:
  addons:
    prod/coredns: {status: UPDATING}
outcomes: {coredns: skipped}
skipped: [add-on coredns of cluster prod is UPDATING]
