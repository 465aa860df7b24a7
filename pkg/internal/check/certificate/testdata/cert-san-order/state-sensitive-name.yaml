# One name is sensitive. That is no pass, nor does the hole prove that the names are unsorted.
base: state.yaml
state:
  resources:
    aws_acm_certificate.hidden:
      attributes: {arn: "arn:aws:acm:us-east-1:111122223333:certificate/hidden", status: ISSUED, domain_name: example.org, subject_alternative_names: [a.example.org, hunter2]}
      sensitive_attributes: [[{type: get_attr, value: subject_alternative_names}, {type: index, value: {value: 1, type: number}}]]
want:
  - subject: aws_acm_certificate.api
    severity: info
    confidence: possible
outcomes: {aws_acm_certificate.hidden: skipped}
skipped: [the names of aws_acm_certificate.hidden are sensitive]
healthy:
  state:
    resources:
      aws_vpc.main: {attributes: {tags_all: {}}}
