# The names force it, and are sensitive on both sides.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        before: {domain_name: hunter2.example.com, subject_alternative_names: [a.hunter2.example.com]}
        after: {domain_name: hunter2.example.com, subject_alternative_names: [b.hunter2.example.com]}
        before_sensitive: {domain_name: true, subject_alternative_names: true}
        after_sensitive: {domain_name: true, subject_alternative_names: true}
        replace_paths: [[subject_alternative_names]]
want:
  - subject: aws_acm_certificate.api
    cause: other
    severity: critical
    confidence: confirmed
    says: [certificate aws_acm_certificate.api. The plan does not show its names]
outcomes: {aws_acm_certificate.api: skipped}
skipped: ["the names of aws_acm_certificate.api are sensitive, or not known until apply"]
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
