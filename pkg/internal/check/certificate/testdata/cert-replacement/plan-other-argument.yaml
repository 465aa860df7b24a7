# Another argument forces it, so it does not matter that the omitted SANs are unknown.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {key_algorithm: EC_prime256v1, subject_alternative_names: null}
        after_unknown: {subject_alternative_names: true}
        replace_paths: [[key_algorithm]]
want:
  - subject: aws_acm_certificate.api
    cause: other
    severity: critical
    confidence: confirmed
    says: [The plan says that key_algorithm forces it.]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
