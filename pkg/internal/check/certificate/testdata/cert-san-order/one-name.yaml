# One extra name has no order, so the certificate is not described.
base: folder-v2.yaml
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: example.com, names: [example.com, a.example.com]}
  certificate_details: null
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [a.example.com]}
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com"]
    }
outcomes: {aws_acm_certificate.api: judged}
