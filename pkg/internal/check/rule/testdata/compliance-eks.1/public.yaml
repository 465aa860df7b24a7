# The endpoint is public.
base: cluster.yaml
live: {clusters: {prod: {public_access: true}}}
want:
  - subject: prod
    severity: high
    confidence: confirmed
    says: [Cluster prod has a public endpoint., Security Hub control EKS.1., Turn private access on]
healthy:
  live: {clusters: {prod: {public_access: false}}}
