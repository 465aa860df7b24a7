# The state is stale, and its certificate has been deleted. No denial may bring the finding back.
base: state.yaml
live:
  certificates: {all: []}
  certificate_details: {"*": not-found}
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [b.example.com, a.example.com]}
outcomes: {aws_acm_certificate.api: gone}
