# A plan's prior state may be stale, so it is not compared.
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        actions: [no-op]
        before: &certificate {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api"}
        after: *certificate
listing: not-applicable
