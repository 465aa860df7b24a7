# The provider repeats a sensitive domain among the names, with no mark.
base: certificate.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes:
        domain_name: hunter2.example.com
        subject_alternative_names: [hunter2.example.com]
        domain_validation_options: [{domain_name: hunter2.example.com, resource_record_name: _a.hunter2.example.com.}]
      sensitive_attributes: [[{type: get_attr, value: domain_name}]]
want:
  - subject: aws_acm_certificate.api
    cause: changed
    severity: medium
    confidence: confirmed
    says:
      - "outside Terraform: domain_name, subject_alternative_names."
    lacks: [example.com]
healthy:
  state:
    resources:
      aws_acm_certificate.api:
        attributes: {domain_name: example.com, subject_alternative_names: [api.example.com, www.example.com]}
