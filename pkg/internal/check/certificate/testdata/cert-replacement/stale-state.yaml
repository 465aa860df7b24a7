# The state is behind ACM, which agrees with the configuration. No denial may make a finding of the state.
base: folder.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [a.example.com]}
outcomes: {aws_acm_certificate.api: judged}
