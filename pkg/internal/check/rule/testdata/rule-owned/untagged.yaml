# The tags and the validation method each take a look-up of their own.
live:
  certificates: {all: [{arn: &arn "arn:aws:acm:us-east-1:111122223333:certificate/api"}]}
  certificate_details: {"*": {arn: *arn, domain: example.com, validation_method: DNS}}
  certificate_tags: {"*": {owner: web}}
want:
  - subject: api
    severity: medium
    confidence: confirmed
    says: [example.com needs a team]
healthy:
  live: {certificate_tags: {"*": {team: web}}}
