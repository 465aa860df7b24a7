# A certificate that is deleted after it was listed is no gap.
live:
  certificates: {all: [{arn: "arn:aws:acm:us-east-1:111122223333:certificate/api"}]}
  certificate_details: {"*": not-found}
  certificate_tags: {"*": not-found}
