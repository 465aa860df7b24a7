# The CNI has no Deployment, so the list moves to its DaemonSet, and the emptied section goes.
base: cluster.yaml
live:
  addon_names: {prod: [vpc-cni]}
  addons:
    prod/vpc-cni:
      configuration: 'node: {tolerations: [{key: a}]}'
want:
  - subject: vpc-cni
    cause: misplaced
    severity: medium
    confidence: confirmed
    fix:
      configuration_values: >-
        {"tolerations":[{"key":"a"},{"operator":"Exists"}]}
healthy:
  live:
    addons:
      prod/vpc-cni: {configuration: ''}
