# A certificate whose tags are denied is a gap of its own, even where its other look-up finds nothing.
live:
  certificates:
    all: [{arn: "arn:aws:acm:us-east-1:111122223333:certificate/api"}, {arn: "arn:aws:acm:us-east-1:111122223333:certificate/odd"}]
  certificate_details:
    arn:aws:acm:us-east-1:111122223333:certificate/api: {validation_method: DNS}
    "*": not-found
  certificate_tags: {"*": denied}
outcomes: {api: gap, odd: gap}
gaps: [certificate_tags is denied]
