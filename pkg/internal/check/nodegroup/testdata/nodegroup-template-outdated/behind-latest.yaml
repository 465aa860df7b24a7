# A newer version that is not the default may be a staged rollout, so it is only a note.
base: self-managed.yaml
live: {template_versions: {lt-own/$Latest: {number: 2}}}
want:
  - subject: workers
    cause: behind-latest
    severity: info
    confidence: confirmed
    says: [whose latest is 2, the same settings]
    fix:
      cli: aws autoscaling update-auto-scaling-group --auto-scaling-group-name workers --launch-template LaunchTemplateId=lt-own,Version=2 --region us-east-1
healthy:
  live: {template_versions: {lt-own/1: {number: 2}}}
