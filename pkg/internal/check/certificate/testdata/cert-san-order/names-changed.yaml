# cert-replacement reports a changed name. The order is not mended by that.
base: folder-v2.yaml
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com", "b.example.com", "c.example.com"]
    }
outcomes: {aws_acm_certificate.api: superseded}
