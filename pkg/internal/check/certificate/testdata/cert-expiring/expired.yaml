# Certificates past their end, whether or not ACM has changed the status yet.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: EXPIRED, in_use: true, not_after: -2d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/late", domain: late.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -198d, not_after: 0d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/undated", domain: undated.example.com, status: EXPIRED}
  certificate_details:
    "*": {in_use: true, in_use_by: [the-load-balancer]}
want:
  - subject: api
    cause: expired
    severity: critical
    confidence: confirmed
    says: [expired on 2026-09-29., It is in use by the-load-balancer., Request a new certificate]
  - subject: late
    cause: expired
    severity: critical
    confidence: confirmed
  - subject: undated
    cause: expired
    severity: low
    confidence: confirmed
    says: [undated.example.com has expired.]
healthy:
  live:
    certificates:
      all:
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/late", domain: late.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/undated", domain: undated.example.com, status: ISSUED, not_after: 190d}
