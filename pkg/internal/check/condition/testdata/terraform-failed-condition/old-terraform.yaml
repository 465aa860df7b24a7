# Terraform 1.2 has rewritten the state, and dropped its results.
state:
  terraform_version: 1.2.9
  resources: {terraform_data.disk: {attributes: {id: x}}}
listing: not-applicable
