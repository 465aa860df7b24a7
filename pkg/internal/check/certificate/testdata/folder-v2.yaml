# The same folder, on a provider that holds the names as a list.
base: folder.yaml
files:
  .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "2.70.0" }'
