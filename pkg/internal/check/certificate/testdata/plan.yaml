# A plan that replaces that certificate. Each fixture says what for.
base: live.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        actions: [delete, create]
        before:
          arn: arn:aws:acm:us-east-1:111122223333:certificate/api
          domain_name: example.com
          subject_alternative_names: [b.example.com, a.example.com]
          status: ISSUED
          key_algorithm: RSA_2048
          private_key: hunter2
        after:
          domain_name: example.com
          subject_alternative_names: [b.example.com, a.example.com]
          key_algorithm: RSA_2048
          private_key: hunter2
