# Once the renewal has failed, publishing the record is not enough.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, renewable: true, in_use: true, not_before: -178d, not_after: 20d}
  certificate_details:
    "*":
      renewal_status: FAILED
      renewal_reason: CAA_ERROR
      awaited: [{domain: example.com, record_name: _a.example.com., record_type: CNAME, record_value: _b.acm-validations.aws.}]
want:
  - subject: api
    cause: renewal-blocked
    severity: medium
    confidence: confirmed
    says: [ACM gives the reason CAA_ERROR., Mend what ACM names.]
    lacks: [Publish in DNS]
healthy:
  live:
    certificate_details:
      "*": {renewal_status: PENDING_AUTO_RENEWAL, renewal_reason: null, awaited: null}
