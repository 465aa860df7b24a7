# Without AWS a condition that looks something up is skipped.
offline: true
plan:
  resource_changes:
    aws_instance.web: {change: {actions: [create], after: {instance_type: m7i.large}}}
outcomes: {aws_instance.web: skipped}
skipped: [without instance_types]
