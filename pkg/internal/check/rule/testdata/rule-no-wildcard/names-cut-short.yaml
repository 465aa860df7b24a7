# The listing shows only the first names of one certificate, so that one is described.
live:
  certificates:
    all:
      - {arn: &arn "arn:aws:acm:us-east-1:111122223333:certificate/many", names: [example.com], more_names: true}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/few", names: [example.com]}
  certificate_details:
    *arn : {arn: *arn, names: [example.com, "*.example.com"]}
want:
  - subject: many
    severity: medium
    confidence: confirmed
healthy:
  live: {certificate_details: {*arn : {names: [example.com, www.example.com]}}}
