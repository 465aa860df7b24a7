# EKS reports the edit itself, on a group that has no template of its own.
base: managed.yaml
live: {nodegroups: {prod/app: {template: null, issues: [{code: Ec2LaunchTemplateVersionMismatch}]}}}
want:
  - subject: app
    severity: high
    confidence: confirmed
    says: [EKS reports Ec2LaunchTemplateVersionMismatch, takes a new group]
healthy:
  live: {nodegroups: {prod/app: {issues: null}}}
