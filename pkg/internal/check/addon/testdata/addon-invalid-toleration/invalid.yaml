# An effect stands in the place of the operator.
base: cluster.yaml
live:
  addons:
    prod/coredns:
      configuration: 'tolerations: [{key: a, operator: NoExecute}, {key: b, effect: Some times}]'
want:
  - subject: coredns
    cause: invalid
    severity: medium
    confidence: confirmed
    says: ['tolerations[0]: operator "NoExecute" is not Exists or Equal.', 'tolerations[1]: effect is not', dropping 1]
    lacks: [Some times]
    fix:
      configuration_values: >-
        {"tolerations":[{"effect":"NoExecute","key":"a","operator":"Exists"}]}
healthy:
  live:
    addons:
      prod/coredns: {configuration: 'tolerations: [{key: a, operator: Exists}]'}
