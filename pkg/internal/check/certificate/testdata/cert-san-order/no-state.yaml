# With no state, there is no order to compare with.
base: folder-v2.yaml
state: null
listing: skipped
outcomes: {aws_acm_certificate.api: skipped}
skipped: [there is no state]
