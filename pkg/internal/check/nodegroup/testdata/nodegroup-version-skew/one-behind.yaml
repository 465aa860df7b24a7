# The group is one version behind.
base: managed.yaml
live: {nodegroups: {prod/app: {version: "1.31"}}}
want:
  - subject: app
    cause: behind
    severity: low
    confidence: confirmed
    fix: {cli: aws eks update-nodegroup-version --cluster-name prod --nodegroup-name app --kubernetes-version 1.32 --region us-east-1}
healthy:
  live: {nodegroups: {prod/app: {version: "1.32"}}}
