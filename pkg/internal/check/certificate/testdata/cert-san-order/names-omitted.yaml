# With no SANs configured, there is no order to differ from.
base: folder-v2.yaml
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name = "example.com"
    }
outcomes: {aws_acm_certificate.api: judged}
