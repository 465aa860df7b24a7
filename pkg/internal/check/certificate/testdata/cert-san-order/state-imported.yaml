# An imported certificate's names cannot be configured.
base: state.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {type: IMPORTED}
outcomes: {aws_acm_certificate.api: not-applicable}
