# Before 3.0 a zone's name keeps its final dot.
base: state.yaml
state:
  resources:
    aws_route53_zone.main: {attributes: {name: example.com.}}
want:
  - subject: aws_acm_certificate.api
    severity: medium
    confidence: possible
    says: [aws_route53_zone.main with a final dot]
healthy:
  state:
    resources:
      aws_route53_zone.main: {attributes: {name: example.com}}
