# The pods are scheduled and now crash, so the taint is no longer a problem.
base: down.yaml
live:
  nodegroups:
    prod/app: {taints: []}
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "waiting containers CrashLoopBackOff"
outcomes: {coredns: judged}
