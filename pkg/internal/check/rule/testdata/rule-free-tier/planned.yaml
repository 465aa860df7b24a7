# A precondition looks a fact up before apply.
live:
  instance_types: {m7i.large: {free_tier: false}, t3.micro: {free_tier: true}}
plan:
  resource_changes:
    aws_instance.web: {change: {actions: [create], after: {instance_type: m7i.large, tags: null}}}
want:
  - subject: aws_instance.web
    severity: medium
    confidence: confirmed
healthy:
  plan: {resource_changes: {aws_instance.web: {change: {after: {instance_type: t3.micro}}}}}
