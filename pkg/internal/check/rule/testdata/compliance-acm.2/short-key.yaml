# The key is short. The listing cuts the names short too, but the rule does not read them, so nothing is described.
live:
  certificates:
    all: [{arn: &arn "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: example.com, key_algorithm: RSA_1024, more_names: true}]
want:
  - subject: api
    severity: high
    confidence: confirmed
    says: ["Certificate example.com has a 1,024-bit RSA key.", Security Hub control ACM.2.]
healthy:
  live: {certificates: {all: [{arn: *arn, domain: example.com, key_algorithm: EC_prime256v1}]}}
