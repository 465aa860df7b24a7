# CoreDNS's block was pasted into the EBS driver, which wants it under controller.
base: cluster.yaml
live:
  addon_names: {prod: [aws-ebs-csi-driver]}
  addons:
    prod/aws-ebs-csi-driver:
      configuration: 'tolerations: [{key: a}]'
want:
  - subject: aws-ebs-csi-driver
    cause: misplaced
    severity: medium
    confidence: confirmed
    says:
      - moves tolerations to controller.tolerations
      - '{"controller":{"tolerations":[{"key":"a"},{"key":"CriticalAddonsOnly"'
healthy:
  live:
    addons:
      prod/aws-ebs-csi-driver: {configuration: 'controller: {tolerations: [{key: a}]}'}
