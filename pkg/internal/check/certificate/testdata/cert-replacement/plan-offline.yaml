# Offline, a plan is taken at its word.
base: plan.yaml
offline: true
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: [a.example.com, b.example.com, c.example.com]}
        replace_paths: [[subject_alternative_names]]
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: high
    confidence: confirmed
outcomes: {aws_acm_certificate.api: skipped}
skipped: [outside the scan]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
