# Three versions behind, the group blocks the cluster's upgrade. It is on Amazon Linux 2, so no update will do.
base: managed.yaml
live: {nodegroups: {prod/app: {version: "1.29", ami_type: AL2_x86_64}}}
want:
  - subject: app
    cause: behind
    severity: medium
    confidence: confirmed
    says: ["EKS lists 1.29 as: extended support", 2027-03-23, A new group is needed]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {version: "1.32"}}}
