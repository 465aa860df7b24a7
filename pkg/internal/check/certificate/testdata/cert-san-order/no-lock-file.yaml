# The order differs, but nothing tells the version of the provider.
base: folder.yaml
files:
  .terraform.lock.hcl: null
want:
  - subject: aws_acm_certificate.api
    severity: info
    confidence: possible
    says: [matters if the AWS provider is older than 3.0]
    fix: {terraform: ""}
healthy:
  files:
    .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "3.0.0" }'
