# With no source, two extra names are worth a note.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: example.com, names: [example.com, b.example.com, a.example.com]}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/imported", domain: example.net, names: [a.example.net, b.example.net], type: IMPORTED}
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/single", domain: example.org, names: [example.org, www.example.org]}
want:
  - subject: api
    severity: info
    confidence: possible
    says: [has 2 extra names, --terraform SOURCE]
outcomes: {imported: not-applicable, single: judged}
healthy:
  live:
    certificates:
      all:
        - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: example.com, names: [example.com, a.example.com]}
