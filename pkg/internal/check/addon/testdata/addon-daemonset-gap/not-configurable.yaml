# The GuardDuty agent has no key for tolerations, and its defaults are only reported.
base: tainted.yaml
live:
  addon_names: {prod: [aws-guardduty-agent]}
  addons:
    prod/aws-guardduty-agent:
      name: aws-guardduty-agent
      arn: arn:aws:eks:us-east-1:111122223333:addon/prod/aws-guardduty-agent/1
      version: v1.10.0-eksbuild.2
      status: ACTIVE
  addon_schemas: {"*": ""}
  addon_versions: {"*": [{version: v1.10.0-eksbuild.2}]}
want:
  - subject: aws-guardduty-agent
    cause: not-configurable
    severity: low
    confidence: possible
    says: [not known for sure, No version for this cluster]
healthy:
  live:
    nodegroups:
      prod/app: {taints: []}
