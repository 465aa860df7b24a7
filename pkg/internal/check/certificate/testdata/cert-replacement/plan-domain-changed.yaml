# The SANs are omitted, so the plan does not know them, and the finding does not make them up.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        actions: [create, delete]
        after: {domain_name: example.org, subject_alternative_names: null}
        after_unknown: {subject_alternative_names: true}
        replace_paths: [[domain_name]]
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: high
    confidence: confirmed
    says: [The configuration has example.org.]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
