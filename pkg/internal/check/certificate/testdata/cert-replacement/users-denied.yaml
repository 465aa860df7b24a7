# A denial that hides only who uses the certificate leaves the finding as it is.
base: folder.yaml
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
    says: [It is in use.]
outcomes: {aws_acm_certificate.api: gap}
gaps: [certificate_details is denied]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["a.example.com", "b.example.com"]
      }
