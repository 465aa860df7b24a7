# Only describing shows how a renewal is going.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -188d, not_after: 10d}
  certificate_details:
    "*": denied
outcomes: {api: gap}
gaps: [certificate_details is denied]
