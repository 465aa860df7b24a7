# The names force it, and are not known until apply.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: null}
        after_unknown: {subject_alternative_names: true}
        replace_paths: [[subject_alternative_names]]
want:
  - subject: aws_acm_certificate.api
    cause: other
    severity: critical
    confidence: confirmed
    says: [The plan does not show its names]
    lacks: [a cause other than its names]
outcomes: {aws_acm_certificate.api: skipped}
skipped: ["the names of aws_acm_certificate.api are sensitive, or not known until apply"]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
