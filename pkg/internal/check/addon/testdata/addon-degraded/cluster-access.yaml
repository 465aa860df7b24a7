# EKS gives no reason, but the scheduler does.
base: down.yaml
live:
  kube_nodes:
    prod: [{name: n1, taints: [{key: dedicated, value: app, effect: NoSchedule}]}]
  kube_workloads:
    prod/kube-system:
      - name: coredns
        scheduling: {tolerations: [{key: live, operator: Exists}]}
        unscheduled: ["0/1 nodes are available: 1 Insufficient cpu."]
want:
  - subject: coredns
    cause: capacity
    severity: high
    confidence: confirmed
    says: [The scheduler says of coredns]
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: []}
    nodegroups:
      prod/app: {taints: []}
    kube_nodes: {prod: [{name: n1}]}
