# A name is added to a certificate that is in use, and that would be deleted first.
base: folder.yaml
files:
  main.tf: |
    resource "aws_acm_certificate" "api" {
      domain_name               = "example.com"
      subject_alternative_names = ["a.example.com", "b.example.com", "c.example.com"]
    }
want:
  - subject: aws_acm_certificate.api
    cause: names-changed
    severity: critical
    confidence: likely
    says:
      - Terraform would replace certificate example.com
      - The configuration has example.com with the names [a.example.com, b.example.com, c.example.com].
      - ACM has example.com with the names [example.com, b.example.com, a.example.com].
      - go back to example.com, b.example.com, a.example.com.
    fix:
      terraform: |
        lifecycle {
          create_before_destroy = true
        }
healthy:
  files:
    main.tf: |
      resource "aws_acm_certificate" "api" {
        domain_name               = "example.com"
        subject_alternative_names = ["a.example.com", "b.example.com"]
      }
