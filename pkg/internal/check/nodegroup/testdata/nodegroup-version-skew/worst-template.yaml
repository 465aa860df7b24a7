# Of a mixed instances policy's two templates, the second is four versions behind, and that is the one reported.
base: self-managed.yaml
live:
  clusters: {prod: {version: "1.34"}}
  auto_scaling_groups:
    all: [{name: workers, arn: group/workers, tags: {kubernetes.io/cluster/prod: owned}, mixed: true, template: {id: lt-own, version: "1"}, overrides: [{id: lt-old, version: "1"}]}]
  template_versions: {lt-old/1: {id: lt-old, number: 1, image_id: ami-old}}
want:
  - subject: workers
    cause: behind
    severity: high
    confidence: likely
    says: [runs Kubernetes 1.30, Set the image to one for Kubernetes 1.34., launch template lt-old]
healthy:
  live:
    clusters: {prod: {version: "1.32"}}
    template_versions: {lt-old/1: {image_id: ami-golden}}
