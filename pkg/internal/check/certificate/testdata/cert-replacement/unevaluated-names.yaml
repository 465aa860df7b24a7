# A name comes from a variable that has no value.
base: folder.yaml
files:
  main.tf: |
    variable "name" {}
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = [var.name]
    }
outcomes: {aws_acm_certificate.api: gap}
gaps: [subject_alternative_names cannot be evaluated]
