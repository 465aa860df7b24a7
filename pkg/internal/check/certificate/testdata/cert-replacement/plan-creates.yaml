# A plan makes the certificate for the first time.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change: {actions: [create], before: null}
outcomes: {aws_acm_certificate.api: not-applicable}
