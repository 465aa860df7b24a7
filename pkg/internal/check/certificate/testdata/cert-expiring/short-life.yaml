# A short-lived certificate is looked at only in the last third of its life.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: api.example.com, status: ISSUED, in_use: true, not_before: -27d, not_after: 20d}
outcomes: {api: judged}
