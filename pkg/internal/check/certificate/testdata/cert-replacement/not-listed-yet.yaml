# ACM's listing lags behind, and describing shows that the certificate exists.
base: folder.yaml
live:
  certificates: {all: []}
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
    says: [the-load-balancer]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["a.example.com", "b.example.com"]
      }
