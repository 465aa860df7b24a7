# The listing does not give all the names, so those of the state are used.
base: folder.yaml
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: example.com, names: [example.com], more_names: true}
outcomes: {aws_acm_certificate.api: judged}
