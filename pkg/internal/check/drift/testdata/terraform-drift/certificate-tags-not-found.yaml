# The certificate is found and its tags are not, which proves neither that it is deleted nor that it is unchanged.
base: certificate.yaml
live: {certificate_tags: {"*": not-found}}
outcomes: {aws_acm_certificate.api: skipped}
skipped: ["it was found, and then was not"]
