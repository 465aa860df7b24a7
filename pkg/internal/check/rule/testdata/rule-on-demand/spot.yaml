# One group is on Spot. The rule fails on the other, which lacks the label, and that is no pass.
base: cluster.yaml
live:
  nodegroup_names: {prod: [app, bare]}
  nodegroups:
    prod/app: {name: app, arn: "arn:aws:eks:us-east-1:111122223333:nodegroup/prod/app/1", capacity_type: SPOT, labels: {team: web}}
    prod/bare: {name: bare, arn: "arn:aws:eks:us-east-1:111122223333:nodegroup/prod/bare/1", capacity_type: SPOT}
want:
  - subject: app
    severity: medium
    confidence: confirmed
    says: [app of web is on Spot.]
outcomes: {bare: gap}
gaps: [Invalid index]
healthy:
  live: {nodegroups: {prod/app: {labels: {team: batch}}, prod/bare: not-found}}
