# EC2 still lists the image, but EKS reports that it may not use it.
base: managed.yaml
live: {nodegroups: {prod/app: {issues: [{code: AccessDenied, message: "Not authorized for images: [ami-al2023]"}]}}}
want:
  - subject: app
    severity: critical
    confidence: confirmed
    says: [EKS cannot use its image, "EKS reports AccessDenied: Not authorized"]
healthy:
  live: {nodegroups: {prod/app: {issues: [{code: AccessDenied, message: Some other matter.}]}}}
