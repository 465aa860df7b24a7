# A certificate with other names is imported under the same ARN.
base: certificate.yaml
live: {certificate_details: {"*": {names: [example.com, api.example.com]}}}
want:
  - subject: aws_acm_certificate.api
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["the state has api.example.com, example.com, www.example.com, and AWS has api.example.com, example.com."]
healthy:
  state: {resources: {aws_acm_certificate.api: {attributes: {subject_alternative_names: [api.example.com, example.com]}}}}
