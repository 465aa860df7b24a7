# The order matches today, which ACM does not promise. Ignoring the names mends it.
base: folder-v2.yaml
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
    says: [whenever ACM returns its names in another order]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["b.example.com", "a.example.com"]
        lifecycle { ignore_changes = [subject_alternative_names] }
      }
