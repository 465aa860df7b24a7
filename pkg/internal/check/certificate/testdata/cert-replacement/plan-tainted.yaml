# A plan gives its own reason for replacing a tainted certificate.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      action_reason: replace_because_tainted
want:
  - subject: aws_acm_certificate.api
    cause: other
    severity: critical
    confidence: confirmed
    says: [The plan gives the reason replace_because_tainted.]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
