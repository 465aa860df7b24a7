# Nothing shows that the certificate still exists. That is one gap, and no finding.
base: plan.yaml
live:
  certificates: {all: denied}
  certificate_details: {"*": denied}
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: [a.example.com, b.example.com, c.example.com]}
        replace_paths: [[subject_alternative_names]]
outcomes: {aws_acm_certificate.api: gap}
gaps: [certificates is denied]
