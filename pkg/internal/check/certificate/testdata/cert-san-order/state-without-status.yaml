# A certificate with no status was written by a provider before 2.65.
base: state.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {status: null}
want:
  - subject: aws_acm_certificate.api
    severity: medium
    confidence: possible
    says: [older than 2.65]
healthy:
  state:
    resources:
      aws_acm_certificate.api:
        attributes: {validation_option: []}
