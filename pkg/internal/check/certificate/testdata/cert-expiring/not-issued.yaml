# Certificates with no expiry to judge are no pass.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/failed", domain: failed.example.com, status: FAILED}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/pending", domain: pending.example.com, status: PENDING_VALIDATION}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/revoked", domain: revoked.example.com, status: REVOKED, not_after: 2d}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/undated", domain: undated.example.com, status: ISSUED}
outcomes: {failed: not-applicable, pending: skipped, revoked: not-applicable, undated: skipped}
skipped: [certificate pending.example.com is PENDING_VALIDATION, no expiry date for certificate undated.example.com]
