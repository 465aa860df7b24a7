# A certificate that is as its state has it, but for the order and the case of its names.
live:
  certificate_details:
    "*":
      arn: &arn "arn:aws:acm:us-east-1:111122223333:certificate/api"
      domain: example.com
      names: [example.com, api.example.com, www.example.com]
      key_algorithm: RSA_2048
      validation_method: DNS
      transparency: ENABLED
  certificate_tags:
    "*": {team: web}
state:
  resources:
    aws_acm_certificate.api:
      attributes:
        arn: *arn
        domain_name: Example.com
        subject_alternative_names: [WWW.example.com., api.example.com]
        key_algorithm: RSA_2048
        validation_method: DNS
        options: [{certificate_transparency_logging_preference: ENABLED}]
        private_key: hunter2
        tags: {team: web}
