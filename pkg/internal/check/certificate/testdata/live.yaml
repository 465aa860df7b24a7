# A certificate that a load balancer uses. ACM returns its names as b, a.
live:
  certificates:
    all:
      - {arn: "arn:aws:acm:us-east-1:111122223333:certificate/api", domain: example.com, names: [example.com, b.example.com, a.example.com], in_use: true}
  certificate_details:
    "*": {domain: example.com, names: [example.com, b.example.com, a.example.com], in_use: true, in_use_by: [the-load-balancer]}
