# What driftwatch may read in a cluster. Apply with: kubectl apply -f cluster-rbac.yaml
# cluster-access.cfn.yaml puts the scanning role in the group that is bound here.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: driftwatch
rules:
  - apiGroups: [""]
    resources: [nodes, pods]
    verbs: [list]
  - apiGroups: [apps]
    resources: [deployments, daemonsets]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: driftwatch
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: driftwatch
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: driftwatch
