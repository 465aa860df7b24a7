# The block has been deleted or renamed, and that is not applied yet.
base: folder.yaml
files:
  main.tf: 'resource "terraform_data" "other" {}'
outcomes: {aws_acm_certificate.api: skipped}
skipped: [aws_acm_certificate.api is in the state but not in the configuration]
