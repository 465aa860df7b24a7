# The validation record has been deleted. A name and its wildcard share it.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -158d, not_after: 40d}
  certificate_details:
    "*":
      renewal_status: PENDING_VALIDATION
      awaited:
        - {domain: example.com, record_name: _a.example.com., record_type: CNAME, record_value: _b.acm-validations.aws.}
        - {domain: "*.example.com", record_name: _a.example.com., record_type: CNAME, record_value: _b.acm-validations.aws.}
want:
  - subject: api
    cause: renewal-blocked
    severity: medium
    confidence: confirmed
    says: ["in 40 days, and its renewal is PENDING_VALIDATION.", It waits for the DNS record _a.example.com. CNAME]
    fix:
      summary: "Publish in DNS: _a.example.com. CNAME _b.acm-validations.aws. ACM then renews it by itself."
healthy:
  live:
    certificate_details:
      "*": {renewal_status: PENDING_AUTO_RENEWAL, renewal_reason: null, awaited: null}
