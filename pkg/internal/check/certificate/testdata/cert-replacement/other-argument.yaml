# Another argument forces it. The SANs are omitted, so the provider keeps them.
base: folder.yaml
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name       = "example.com"
      validation_method = "EMAIL"
    }
want:
  - subject: aws_acm_certificate.api
    cause: other
    severity: critical
    confidence: likely
    says: [for a cause other than its names, validation_method changes from DNS to EMAIL.]
    fix:
      terraform: |
        lifecycle {
          create_before_destroy = true
        }
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name       = "example.com"
        validation_method = "EMAIL"
        lifecycle { ignore_changes = [validation_method] }
      }
