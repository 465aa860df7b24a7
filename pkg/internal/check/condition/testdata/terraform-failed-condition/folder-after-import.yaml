# A folder has a condition, whose result an import has dropped.
files:
  main.tf: |
    resource "terraform_data" "disk" {
      lifecycle {
        postcondition {
          condition     = self.output == "encrypted"
          error_message = "It must be encrypted."
        }
      }
    }
state:
  resources: {terraform_data.disk: {attributes: {id: x}}}
  check_results: null
listing: skipped
skipped: [its state records no results]
