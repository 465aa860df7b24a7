# A startup taint has left the nodes by the time that they are ready.
base: cluster.yaml
live:
  addon_names: {prod: [vpc-cni]}
  addons:
    prod/vpc-cni:
      configuration: '{env: {TOKEN: hunter2}, tolerations: [{key: a, operator: Exists}]}'
  nodegroups:
    prod/app: {taints: [{key: node.cilium.io/agent-not-ready, effect: NoExecute}]}
outcomes: {vpc-cni: judged}
