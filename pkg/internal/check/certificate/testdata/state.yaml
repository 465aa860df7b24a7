# The state of that certificate, with nothing in it that tells the version of the provider.
base: live.yaml
state:
  resources:
    aws_acm_certificate.api:
      attributes:
        arn: arn:aws:acm:us-east-1:111122223333:certificate/api
        domain_name: example.com
        subject_alternative_names: [a.example.com, b.example.com]
        status: ISSUED
        validation_method: DNS
        private_key: hunter2
