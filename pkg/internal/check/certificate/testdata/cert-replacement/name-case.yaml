# ACM returns names in lower case, so a capital in the configuration is a difference at every plan.
live:
  certificates:
    all: [{arn: &arn "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: example.com, names: [example.com, www.example.com]}]
state:
  resources:
    aws_acm_certificate.api:
      attributes: {arn: *arn, domain_name: example.com, subject_alternative_names: [www.example.com], validation_option: [], private_key: hunter2}
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["WWW.example.com"]
    }
want:
  - subject: aws_acm_certificate.api
    cause: name-case
    severity: high
    confidence: likely
    fix:
      terraform: |
        domain_name               = "example.com"
        subject_alternative_names = ["www.example.com"]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["www.example.com"]
      }
