# With no state at all, the certificate may well exist.
base: folder.yaml
state: null
listing: skipped
outcomes: {aws_acm_certificate.api: skipped}
skipped: [there is no state at terraform.tfstate]
