# From 3.0 order is harmless, which takes no look-up and no names.
base: folder.yaml
live: null
files:
  main.tf: |
    variable "name" {}
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = [var.name]
    }
outcomes: {aws_acm_certificate.api: judged}
