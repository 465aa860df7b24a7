# The listing is denied, but describing still shows that the certificate exists.
base: plan.yaml
live:
  certificates: {all: denied}
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: [a.example.com, b.example.com, c.example.com]}
        replace_paths: [[subject_alternative_names]]
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: critical
    confidence: confirmed
outcomes: {aws_acm_certificate.api: gap}
gaps: [certificates is denied]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
