# ACM never renews a certificate that was issued elsewhere.
live:
  certificates:
    all:
      - {arn: &arn "arn:aws:acm:us-east-1:111122223333:certificate/partner", domain: partner.example.com, status: ISSUED, type: IMPORTED, in_use: true, not_after: 10d}
  certificate_details:
    "*": {in_use: true, in_use_by: [the-load-balancer]}
want:
  - subject: partner
    cause: not-renewable
    severity: high
    confidence: confirmed
    says: [in 10 days, the-load-balancer, import it under the same ARN]
healthy:
  live:
    certificates:
      all:
        - {arn: *arn, domain: partner.example.com, status: ISSUED, type: IMPORTED, in_use: true, not_after: 300d}
