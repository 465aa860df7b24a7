# A denial that hides only who uses the certificate leaves the finding as it is.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, in_use: true, not_after: 10d}
  certificate_details:
    "*": denied
want:
  - subject: api
    cause: not-renewable
    severity: high
    confidence: confirmed
    says: [It is in use.]
outcomes: {api: gap}
gaps: [certificate_details is denied]
healthy:
  live:
    certificates:
      all:
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, not_after: 190d}
