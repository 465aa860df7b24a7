# ACM reports no trouble, yet has not renewed it. For a short-lived certificate, that is not late.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -184d, not_after: 14d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/on-course", domain: on-course.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -183d, not_after: 15d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/short-lived", domain: short-lived.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -37d, not_after: 10d}
  certificate_details:
    "*": {in_use: true, in_use_by: [the-load-balancer]}
want:
  - subject: api
    cause: renewal-blocked
    severity: high
    confidence: possible
    says: [should have renewed it weeks ago]
outcomes: {on-course: judged, short-lived: judged}
healthy:
  live:
    certificates:
      all:
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, not_after: 190d}
