# The configured order is not ACM's, on a provider that holds a list.
base: folder-v2.yaml
want:
  - subject: aws_acm_certificate.api
    severity: high
    confidence: likely
    says: [only because ACM returns its names in another order, The lock file has AWS provider 2.70.0., the-load-balancer]
    fix:
      terraform: |
        lifecycle {
          create_before_destroy = true
          ignore_changes        = [subject_alternative_names]
        }
healthy:
  files:
    .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "3.0.0" }'
