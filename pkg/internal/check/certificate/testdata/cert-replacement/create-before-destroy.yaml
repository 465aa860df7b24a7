# With create_before_destroy, what uses the certificate stays up. prevent_destroy fails the plan instead.
base: folder.yaml
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = []
      lifecycle {
        create_before_destroy = true
        prevent_destroy       = true
      }
    }
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: high
    confidence: likely
    says: [It has prevent_destroy]
    lacks: [It has no create_before_destroy]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["a.example.com", "b.example.com"]
      }
