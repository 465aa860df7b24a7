# An add-on that is being deleted has not gone yet.
base: down.yaml
live:
  addons:
    prod/coredns: {status: DELETING}
outcomes: {coredns: skipped}
skipped: [is DELETING]
