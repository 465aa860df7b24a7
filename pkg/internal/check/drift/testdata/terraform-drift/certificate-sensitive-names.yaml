# The names are sensitive, and the domain is not.
base: certificate.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [hunter2.example.com]}
      sensitive_attributes: [[{type: get_attr, value: subject_alternative_names}]]
want:
  - subject: aws_acm_certificate.api
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - "outside Terraform: subject_alternative_names."
    lacks: [example.com]
healthy:
  state: {resources: {aws_acm_certificate.api: {attributes: {subject_alternative_names: [api.example.com, www.example.com]}}}}
