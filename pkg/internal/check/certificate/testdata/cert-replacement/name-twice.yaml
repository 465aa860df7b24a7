# In a list, a name that is given twice is a change.
base: folder-v2.yaml
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["b.example.com", "a.example.com", "a.example.com"]
    }
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: critical
    confidence: likely
healthy:
  files:
    .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "3.0.0" }'
