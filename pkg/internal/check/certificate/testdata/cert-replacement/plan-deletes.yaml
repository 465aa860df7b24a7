# A certificate that a plan deletes is not replaced, nor is it mended.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change: {actions: [delete], after: null}
outcomes: {aws_acm_certificate.api: not-applicable}
