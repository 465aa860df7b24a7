# The listing shows the changed names, though the order that the provider reads is hidden.
base: folder-v2.yaml
live:
  certificate_details: {"*": denied}
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com", "b.example.com", "c.example.com"]
    }
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: critical
    confidence: likely
outcomes: {aws_acm_certificate.api: gap}
gaps: [certificate_details is denied]
healthy:
  files:
    .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "3.0.0" }'
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["a.example.com", "b.example.com"]
      }
