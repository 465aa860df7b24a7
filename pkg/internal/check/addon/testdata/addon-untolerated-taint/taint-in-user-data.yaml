# The taint is set only in the launch template.
base: down.yaml
live:
  nodegroups:
    prod/app: {taints: [], template: {id: lt-1, version: "1"}}
  template_versions:
    lt-1/1:
      user_data: |
        apiVersion: node.eks.aws/v1alpha1
        kind: NodeConfig
        spec: {kubelet: {flags: ["--register-with-taints=dedicated=app:NoSchedule"]}}
        # hunter2
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says: ['{"effect":"NoSchedule","key":"dedicated","operator":"Equal","value":"app"}']
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: []}
    nodegroups:
      prod/app: {template: null}
