# A plan confirms that a name is added.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: [a.example.com, b.example.com, c.example.com]}
        replace_paths: [[subject_alternative_names]]
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: critical
    confidence: confirmed
    says: [Terraform plans to replace certificate example.com]
    fix:
      terraform: |
        lifecycle {
          create_before_destroy = true
        }
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
