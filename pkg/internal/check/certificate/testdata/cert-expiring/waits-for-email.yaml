# Nobody has approved the validation emails.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -178d, not_after: 20d}
  certificate_details:
    "*":
      renewal_status: PENDING_VALIDATION
      awaited: [{domain: example.org, by_email: true}, {domain: "*.example.com", by_email: true}]
want:
  - subject: api
    cause: renewal-blocked
    severity: medium
    confidence: confirmed
    says: [the validation email for example.org, email for each name]
    fix:
      cli: >-
        aws acm resend-validation-email --certificate-arn arn:aws:acm:us-east-1:111122223333:certificate/api
        --domain '*.example.com' --validation-domain example.com --region us-east-1
healthy:
  live:
    certificate_details:
      "*": {renewal_status: PENDING_AUTO_RENEWAL, renewal_reason: null, awaited: null}
