# A group is in one zone.
live:
  auto_scaling_groups:
    all: [{name: web, arn: &arn "arn:aws:autoscaling:us-east-1:111122223333:autoScalingGroup:1:autoScalingGroupName/web", zones: [a]}]
want:
  - subject: web
    severity: medium
    confidence: confirmed
    says: [Use at least 2 zones.]
healthy:
  live: {auto_scaling_groups: {all: [{name: web, arn: *arn, zones: [a, b]}]}}
