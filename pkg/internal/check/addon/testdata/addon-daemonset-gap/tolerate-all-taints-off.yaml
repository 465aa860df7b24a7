# The EBS node plugin's list counts only while tolerateAllTaints is off.
base: tainted.yaml
live:
  addon_names: {prod: [aws-ebs-csi-driver]}
  addons:
    prod/aws-ebs-csi-driver:
      configuration: 'node: {tolerateAllTaints: false, tolerations: []}'
want:
  - subject: aws-ebs-csi-driver
    cause: missing-toleration
    severity: medium
    confidence: likely
    fix:
      configuration_values: >-
        {"node":{"tolerateAllTaints":false,"tolerations":[{"effect":"NoSchedule","key":"dedicated","operator":"Equal","value":"app"}]}}
healthy:
  live:
    addons:
      prod/aws-ebs-csi-driver: {configuration: 'node: {tolerations: []}'}
