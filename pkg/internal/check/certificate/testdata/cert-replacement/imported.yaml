# An imported certificate's names come from its body.
base: folder.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {certificate_body: hunter2}
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com", "b.example.com", "c.example.com"]
    }
outcomes: {aws_acm_certificate.api: not-applicable}
