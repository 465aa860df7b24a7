# Only a tag differs, so a denied look-up of the tags must not end the finding.
base: certificate.yaml
live: {certificate_tags: {"*": {team: ops}}}
want:
  - subject: aws_acm_certificate.api
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["outside Terraform: tags.team.", "tags.team: the state has web, and AWS has ops."]
healthy:
  live: {certificate_tags: {"*": {team: web}}}
