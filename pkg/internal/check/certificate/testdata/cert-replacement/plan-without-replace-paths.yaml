# An old plan does not say what forces it. The order differs too, but is not the only cause.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {key_algorithm: EC_prime256v1, subject_alternative_names: [a.example.com, b.example.com]}
want:
  - subject: aws_acm_certificate.api
    cause: other
    severity: critical
    confidence: confirmed
    says: [key_algorithm changes from RSA_2048 to EC_prime256v1.]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
