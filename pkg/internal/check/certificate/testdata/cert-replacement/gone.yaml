# A certificate that has been deleted is made anew, not replaced. No denial may bring the finding back.
base: folder.yaml
live:
  certificates: {all: []}
  certificate_details: {"*": not-found}
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com", "b.example.com", "c.example.com"]
    }
outcomes: {aws_acm_certificate.api: gone}
