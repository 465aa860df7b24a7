# A plan that replaces it over order proves the list by itself.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: [a.example.com, b.example.com]}
        replace_paths: [[subject_alternative_names]]
want:
  - subject: aws_acm_certificate.api
    severity: high
    confidence: confirmed
    says: [Terraform plans to replace, The plan treats the names as a list]
    fix:
      terraform: |
        lifecycle {
          create_before_destroy = true
          ignore_changes        = [subject_alternative_names]
        }
healthy:
  plan:
    resource_changes:
      aws_acm_certificate.api:
        change: {actions: [no-op]}
