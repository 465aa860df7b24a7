# An override of a mixed instances policy takes its image from an SSM parameter that does not exist.
base: self-managed.yaml
live:
  auto_scaling_groups:
    all: [{name: workers, arn: group/workers, tags: {kubernetes.io/cluster/prod: owned}, mixed: true, template: {id: lt-own, version: "1"}, overrides: [{id: lt-arm, version: "1"}]}]
  template_versions: {lt-arm/1: {id: lt-arm, number: 1, image_id: "resolve:ssm:/team/arm"}}
want:
  - subject: workers
    severity: critical
    confidence: confirmed
    says: [SSM parameter /team/arm does not exist, launch template lt-arm]
healthy:
  live: {parameters: {/team/arm: ami-al2023}}
