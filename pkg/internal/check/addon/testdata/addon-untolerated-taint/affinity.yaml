# An affinity rules out the untainted group. The EKS API shows no zone, so that demand is taken as met.
base: down.yaml
live:
  nodegroup_names: {prod: [app, other]}
  nodegroups:
    prod/app: {labels: {pool: system}}
  addons:
    prod/coredns:
      configuration: |
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions:
                    - {key: pool, operator: In, values: [system]}
                    - {key: topology.kubernetes.io/zone, operator: In, values: [us-east-1a]}
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says: [Node group app]
    lacks: [Node group other]
