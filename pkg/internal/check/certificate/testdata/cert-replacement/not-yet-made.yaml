# The state does not have the certificate, so there is nothing to replace.
base: folder.yaml
state:
  resources: {aws_acm_certificate.api: null}
outcomes: {aws_acm_certificate.api: not-applicable}
