# The cluster's version has left standard support.
base: cluster.yaml
live:
  clusters: {prod: {version: "1.31"}}
  cluster_versions:
    all: [{version: "1.31", status: EXTENDED_SUPPORT}, {version: "1.35", status: STANDARD_SUPPORT}]
want:
  - subject: prod
    severity: high
    confidence: confirmed
    says: ["runs Kubernetes 1.31, which is out of standard support.", Security Hub control EKS.2.]
healthy:
  live: {clusters: {prod: {version: "1.35"}}}
