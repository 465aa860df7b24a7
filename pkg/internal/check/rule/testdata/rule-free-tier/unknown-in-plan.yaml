# A `when` that is not known yet is skipped. A precondition that is not is a gap, since it was to hold before apply.
plan:
  resource_changes:
    aws_instance.tags: {change: {actions: [create], after: {instance_type: m7i.large}, after_unknown: {tags: true}}}
    aws_instance.type: {change: {actions: [create], after: {}, after_unknown: {instance_type: true}}}
outcomes: {aws_instance.tags: skipped, aws_instance.type: gap}
skipped: [aws_instance.tags has values that are not known until apply]
gaps: [this rests on a value that is not known until apply]
