# The release is a month older than the recommended one. One that is newer is fine.
base: managed.yaml
live: {nodegroups: {prod/app: {release_version: 1.32.8-20260820}}}
want:
  - subject: app
    severity: low
    confidence: confirmed
    says: [It runs 1.32.8-20260820., recommended release is 1.32.9-20260920.]
    fix: {cli: aws eks update-nodegroup-version --cluster-name prod --nodegroup-name app --kubernetes-version 1.32 --region us-east-1}
healthy:
  live: {nodegroups: {prod/app: {release_version: 1.32.9-20260929}}}
