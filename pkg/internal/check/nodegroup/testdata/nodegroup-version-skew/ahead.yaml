# The group is newer than its cluster.
base: managed.yaml
live: {nodegroups: {prod/app: {version: "1.33"}}}
want:
  - subject: app
    cause: ahead
    severity: high
    confidence: confirmed
    fix: {summary: "Upgrade the cluster to 1.33: a managed group cannot go back.", cli: ""}
healthy:
  live: {clusters: {prod: {version: "1.33"}}}
