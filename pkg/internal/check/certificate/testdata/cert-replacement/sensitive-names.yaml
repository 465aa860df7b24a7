# The state marks the names as sensitive, so they cannot be compared.
base: folder.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes: {subject_alternative_names: [hunter2.example.com]}
      sensitive_attributes: [[{type: get_attr, value: subject_alternative_names}]]
outcomes: {aws_acm_certificate.api: skipped}
skipped: ["the names of aws_acm_certificate.api are sensitive, or not known until apply"]
