# A folder that agrees with that state, on a current provider.
base: state.yaml
files:
  .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "5.31.0" }'
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com", "b.example.com"]
    }
