# A difference of order is cert-san-order's to report.
base: folder-v2.yaml
outcomes: {aws_acm_certificate.api: judged}
