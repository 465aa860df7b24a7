# The names are sensitive, and the domain is not.
base: certificate.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [hunter2.example.com]}
      sensitive_attributes: [[{type: get_attr, value: subject_alternative_names}]]
outcomes: {aws_acm_certificate.api: skipped}
skipped: ["sensitive: subject_alternative_names"]
