# A set is stored sorted, so unsorted names prove a list.
base: state.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [b.example.com, a.example.com]}
want:
  - subject: aws_acm_certificate.api
    severity: medium
    confidence: possible
    says: [holds the names of aws_acm_certificate.api unsorted]
    fix:
      terraform: |
        lifecycle {
          create_before_destroy = true
          ignore_changes        = [subject_alternative_names]
        }
healthy:
  state:
    resources:
      aws_acm_certificate.api:
        attributes: {tags_all: {}}
