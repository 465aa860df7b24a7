# Providers 2.65 to 3.37 write the same attributes. tags_all on any resource proves a later one.
base: state.yaml
want:
  - subject: aws_acm_certificate.api
    severity: info
    confidence: possible
    says: [The state does not show whether]
healthy:
  state:
    resources:
      aws_vpc.main: {attributes: {tags_all: {}}}
