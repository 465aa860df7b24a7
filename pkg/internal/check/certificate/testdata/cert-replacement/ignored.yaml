# What ignore_changes covers makes no difference, and need not be evaluated.
base: folder.yaml
files:
  main.tf: |
    variable "name" {}
    resource "aws_acm_certificate" "api" {
      domain_name               = "other.example"
      subject_alternative_names = [var.name]
      lifecycle { ignore_changes = all }
    }
outcomes: {aws_acm_certificate.api: judged}
