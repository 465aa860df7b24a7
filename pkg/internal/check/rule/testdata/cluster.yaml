# A cluster that meets every control.
live:
  cluster_names: {all: [prod]}
  clusters:
    prod: {name: prod, arn: "arn:aws:eks:us-east-1:111122223333:cluster/prod", version: "1.35", status: ACTIVE, logs: [api, audit]}
