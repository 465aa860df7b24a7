# A folder has no state.
files: {main.tf: 'resource "terraform_data" "disk" {}'}
listing: skipped
skipped: [there is no state at]
