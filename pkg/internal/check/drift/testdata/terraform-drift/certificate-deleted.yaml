# The certificate was deleted by hand.
base: certificate.yaml
live: {certificate_details: {"*": not-found}}
want:
  - subject: aws_acm_certificate.api
    cause: deleted
    severity: medium
    confidence: confirmed
healthy:
  live: {certificate_details: {"*": {domain: example.com, names: [api.example.com, www.example.com]}}}
