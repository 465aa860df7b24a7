# Validation records that are indexed by count are replaced with the certificate.
base: folder.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes:
        domain_validation_options: [{resource_record_name: _1.example.com.}, {resource_record_name: _2.example.com.}]
    aws_route53_record.check[0]: {attributes: {name: _1}}
    aws_route53_record.check[1]: {attributes: {name: _2.example.com}}
    aws_route53_record.keyed["a"]: {attributes: {name: _1.example.com}}
    aws_route53_record.unrelated[0]: {attributes: {name: _3.example.com}}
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
    says: ["Its validation records, aws_route53_record.check, are indexed by count"]
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["a.example.com", "b.example.com"]
      }
