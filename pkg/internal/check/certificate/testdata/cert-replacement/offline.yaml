# The state shows the replacement, but not what uses the certificate. With no replacement, nothing is missed.
base: folder.yaml
offline: true
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com", "b.example.com", "c.example.com"]
    }
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: high
    confidence: likely
outcomes: {aws_acm_certificate.api: skipped}
skipped: [outside the scan]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["a.example.com", "b.example.com"]
      }
