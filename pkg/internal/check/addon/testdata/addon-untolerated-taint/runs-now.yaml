# CoreDNS was scheduled before the taint was added.
base: tainted.yaml
want:
  - subject: coredns
    cause: missing-toleration
    severity: low
    confidence: possible
    says: [runs now, '{"effect":"NoSchedule","key":"dedicated","operator":"Equal","value":"app"}']
healthy:
  live:
    nodegroups:
      prod/app: {taints: [{key: node.cilium.io/agent-not-ready, effect: NoExecute}]}
