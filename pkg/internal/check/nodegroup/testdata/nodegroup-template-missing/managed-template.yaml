# A managed group's whole template is gone, as EKS reports.
base: managed.yaml
live:
  nodegroups: {prod/app: {issues: [{code: SourceEc2LaunchTemplateNotFound}]}}
  template_versions: {lt-app/1: not-found, lt-app/$Default: not-found}
want:
  - subject: app
    cause: template
    severity: high
    confidence: confirmed
    says: [Nodes still launch, EKS reports SourceEc2LaunchTemplateNotFound, can never be changed for another]
healthy:
  live: {nodegroups: {prod/app: {issues: null, template: null}}}
