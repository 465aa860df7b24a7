# With no state there is nothing to compare, and nothing is resolved.
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name = "example.com"
    }
listing: skipped
skipped: [there is no state at]
