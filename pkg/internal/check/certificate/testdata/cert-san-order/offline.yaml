# The state's order may not be ACM's today, so a difference from it is only a risk.
base: folder-v2.yaml
offline: true
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["b.example.com", "a.example.com"]
    }
want:
  - subject: aws_acm_certificate.api
    severity: medium
    confidence: possible
outcomes: {aws_acm_certificate.api: skipped}
skipped: [outside the scan]
healthy:
  files:
    .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "3.0.0" }'
