# A self-managed group's whole template is gone.
base: self-managed.yaml
live: {template_versions: {lt-own/1: not-found, lt-own/$Default: not-found}}
want:
  - subject: workers
    cause: template
    severity: critical
    confidence: confirmed
    fix: {summary: Give the group another launch template.}
healthy:
  live: {template_versions: {lt-own/1: {id: lt-own, number: 1}}}
