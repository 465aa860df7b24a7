# Another argument forces it, and the finding does not take the sensitive names from ACM.
base: folder.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [hunter2.example.com]}
      sensitive_attributes: [[{type: get_attr, value: subject_alternative_names}]]
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name       = "example.com"
      validation_method = "EMAIL"
    }
want:
  - subject: aws_acm_certificate.api
    cause: other
    severity: critical
    confidence: likely
    says: [certificate aws_acm_certificate.api]
    lacks: [example.com]
outcomes: {aws_acm_certificate.api: skipped}
skipped: ["the names of aws_acm_certificate.api are sensitive, or not known until apply"]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name = "example.com"
      }
  outcomes: {aws_acm_certificate.api: skipped}
  skipped: ["the names of aws_acm_certificate.api are sensitive, or not known until apply"]
