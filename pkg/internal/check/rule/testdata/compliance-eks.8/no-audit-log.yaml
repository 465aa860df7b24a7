# The cluster keeps other logs, but not the audit log.
base: cluster.yaml
live: {clusters: {prod: {logs: [api]}}}
want:
  - subject: prod
    severity: medium
    confidence: confirmed
    says: [does not keep its audit log, Security Hub control EKS.8.]
healthy:
  live: {clusters: {prod: {logs: [audit]}}}
