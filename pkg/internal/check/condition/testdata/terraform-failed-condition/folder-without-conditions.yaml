# A folder's configuration shows that its state has no results because there is no condition.
files: {main.tf: 'resource "terraform_data" "disk" {}'}
state:
  resources: {terraform_data.disk: {attributes: {id: x}}}
  check_results: null
