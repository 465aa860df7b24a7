# Before 4.12 the provider drops domain_name from the names that it reads, so repeating it is a difference.
base: folder.yaml
files:
  .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "4.11.0" }'
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["example.com", "a.example.com", "b.example.com"]
    }
want:
  - subject: aws_acm_certificate.api
    cause: domain-in-sans
    severity: critical
    confidence: likely
    says: [The lock file has AWS provider 4.11.0., It is in use by the-load-balancer., It has no create_before_destroy.]
    fix:
      terraform: |
        domain_name               = "example.com"
        subject_alternative_names = ["b.example.com", "a.example.com"]
healthy:
  files:
    .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "4.12.0" }'
