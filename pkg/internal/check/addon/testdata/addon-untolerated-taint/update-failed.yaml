# The update that added the toleration has failed, so the pods may still lack it.
base: tainted.yaml
live:
  addons:
    prod/coredns:
      configuration: 'tolerations: [{key: dedicated, operator: Exists}]'
      status: UPDATE_FAILED
      issues: [{code: ConfigurationConflict}]
outcomes: {coredns: superseded}
