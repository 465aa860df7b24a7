# The state has a certificate in a module whose code is not there.
base: folder.yaml
state:
  resources:
    module.web.aws_acm_certificate.api:
      attributes: {arn: "arn:aws:acm:us-east-1:111122223333:certificate/web", domain_name: example.org}
files:
  web.tf: 'module "web" { source = "example/web/aws" }'
listing: gap
outcomes: {aws_acm_certificate.api: judged, module.web.aws_acm_certificate.api: gap}
gaps: [the module is not installed]
