# Providers before 3.0 trim a final dot.
base: folder-v2.yaml
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com."
      subject_alternative_names = ["b.example.com.", "a.example.com."]
    }
outcomes: {aws_acm_certificate.api: judged}
