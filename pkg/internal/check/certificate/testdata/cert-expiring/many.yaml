# Past the eighth, users are not named. The findings stay, and a renewal is still described.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c1", domain: c1.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c2", domain: c2.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c3", domain: c3.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c4", domain: c4.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c5", domain: c5.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c6", domain: c6.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c7", domain: c7.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c8", domain: c8.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c9", domain: c9.example.com, status: ISSUED, in_use: true, not_after: 10d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/renewing", domain: renewing.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -178d, not_after: 20d}
  certificate_details:
    "*": {in_use: true, in_use_by: [the-load-balancer]}
    "arn:aws:acm:us-east-1:111122223333:certificate/renewing": {renewal_status: FAILED}
want:
  - {subject: c1, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c2, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c3, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c4, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c5, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c6, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c7, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c8, cause: not-renewable, severity: high, confidence: confirmed, says: [the-load-balancer]}
  - {subject: c9, cause: not-renewable, severity: high, confidence: confirmed, lacks: [the-load-balancer]}
  - {subject: renewing, cause: renewal-blocked, severity: medium, confidence: confirmed}
healthy:
  live:
    certificates:
      all:
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c1", domain: c1.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c2", domain: c2.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c3", domain: c3.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c4", domain: c4.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c5", domain: c5.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c6", domain: c6.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c7", domain: c7.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c8", domain: c8.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/c9", domain: c9.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/renewing", domain: renewing.example.com, status: ISSUED, not_after: 190d}
