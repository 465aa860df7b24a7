# One pod crashes, but a new one would still find no node.
base: down.yaml
live:
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "waiting containers CrashLoopBackOff"
outcomes: {coredns: superseded}
