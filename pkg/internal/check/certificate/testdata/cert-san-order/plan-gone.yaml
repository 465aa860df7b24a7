# Another cause is no reason to keep an alert open on a certificate that has gone.
base: plan.yaml
live:
  certificates: {all: []}
  certificate_details: {"*": not-found}
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: [a.example.com, b.example.com, c.example.com]}
        replace_paths: [[subject_alternative_names]]
outcomes: {aws_acm_certificate.api: gone}
