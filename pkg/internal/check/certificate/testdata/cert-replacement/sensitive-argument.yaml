# The state marks an argument that could force a replacement as sensitive.
base: folder.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {validation_method: hunter2}
      sensitive_attributes: [[{type: get_attr, value: validation_method}]]
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name       = "example.com"
      validation_method = "DNS"
    }
outcomes: {aws_acm_certificate.api: skipped}
skipped: [the validation_method of aws_acm_certificate.api is sensitive]
