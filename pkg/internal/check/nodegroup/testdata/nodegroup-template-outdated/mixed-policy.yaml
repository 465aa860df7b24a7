# The command would drop a mixed instances policy, so there is none.
base: self-managed.yaml
live:
  auto_scaling_groups:
    all: [{name: workers, arn: group/workers, tags: {kubernetes.io/cluster/prod: owned}, mixed: true, template: {id: lt-own, version: "1"}}]
  template_versions: {lt-own/$Default: {number: 2}}
want:
  - subject: workers
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: [Set it in the mixed instances policy]
    fix: {cli: ""}
healthy:
  live: {template_versions: {lt-own/1: {number: 2}}}
