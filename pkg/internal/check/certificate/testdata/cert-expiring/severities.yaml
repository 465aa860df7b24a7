# Each side of each step in severity. With 46 days left, a certificate is not looked at yet.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-3", domain: in-3.example.com, status: ISSUED, in_use: true, not_after: 3d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-4", domain: in-4.example.com, status: ISSUED, in_use: true, not_after: 4d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-14", domain: in-14.example.com, status: ISSUED, in_use: true, not_after: 14d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-15", domain: in-15.example.com, status: ISSUED, in_use: true, not_after: 15d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-30", domain: in-30.example.com, status: ISSUED, in_use: true, not_after: 30d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-31", domain: in-31.example.com, status: ISSUED, in_use: true, not_after: 31d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-45", domain: in-45.example.com, status: ISSUED, in_use: true, not_after: 45d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-46", domain: in-46.example.com, status: ISSUED, in_use: true, not_after: 46d}
  certificate_details:
    "*": {in_use: true, in_use_by: [the-load-balancer]}
want:
  - {subject: in-3, cause: not-renewable, severity: critical, confidence: confirmed}
  - {subject: in-4, cause: not-renewable, severity: high, confidence: confirmed}
  - {subject: in-14, cause: not-renewable, severity: high, confidence: confirmed}
  - {subject: in-15, cause: not-renewable, severity: medium, confidence: confirmed}
  - {subject: in-30, cause: not-renewable, severity: medium, confidence: confirmed}
  - {subject: in-31, cause: not-renewable, severity: low, confidence: confirmed}
  - {subject: in-45, cause: not-renewable, severity: low, confidence: confirmed}
outcomes: {in-46: judged}
healthy:
  live:
    certificates:
      all:
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-3", domain: in-3.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-4", domain: in-4.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-14", domain: in-14.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-15", domain: in-15.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-30", domain: in-30.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-31", domain: in-31.example.com, status: ISSUED, not_after: 190d}
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/in-45", domain: in-45.example.com, status: ISSUED, not_after: 190d}
