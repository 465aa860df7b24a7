# A tainted certificate is replaced though its names agree, so it is no pass.
base: folder.yaml
state:
  resources:
    aws_acm_certificate.api:
      status: tainted
outcomes: {aws_acm_certificate.api: skipped}
skipped: [aws_acm_certificate.api is tainted]
