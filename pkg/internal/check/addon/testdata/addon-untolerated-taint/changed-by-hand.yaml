# The configuration has the toleration, but someone took it off the Deployment.
base: down.yaml
live:
  kube_nodes:
    prod: [{name: n1, taints: [{key: dedicated, value: app, effect: NoSchedule}]}]
  kube_workloads:
    prod/kube-system:
      - name: coredns
        scheduling: {tolerations: [{key: live, operator: Exists}]}
        unscheduled: ["0/1 nodes are available: 1 node(s) had untolerated taint(s)."]
  addons:
    prod/coredns:
      configuration: 'tolerations: [{key: dedicated, operator: Exists}]'
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: confirmed
    says: ['--resolve-conflicts OVERWRITE']
    fix:
      configuration_values: ""
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: []}
    nodegroups:
      prod/app: {taints: []}
    kube_nodes: {prod: [{name: n1}]}
