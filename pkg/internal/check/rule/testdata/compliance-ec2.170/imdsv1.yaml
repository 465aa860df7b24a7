# Two templates allow IMDSv1. EKS's own copy does too, but nobody may change that.
live:
  templates:
    all:
      - {latest: {id: lt-1, name: app, metadata: {tokens: optional}}}
      - {latest: {id: lt-2, name: bare}}
      - {latest: {id: lt-3, name: eks-app, created_by: "arn:aws:sts::111122223333:assumed-role/AWSServiceRoleForAmazonEKSNodegroup/EKS"}}
want:
  - subject: lt-1
    severity: low
    confidence: confirmed
    says: [Launch template app does not require IMDSv2., Security Hub control EC2.170.]
  - subject: lt-2
    severity: low
    confidence: confirmed
healthy:
  live:
    templates:
      all:
        - {latest: {id: lt-1, name: app, metadata: {tokens: required}}}
        - {latest: {id: lt-2, name: bare, metadata: {endpoint: disabled}}}
