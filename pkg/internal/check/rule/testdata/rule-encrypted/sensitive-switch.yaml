# A sensitive switch is hidden like a string, so the plan cannot be judged on it.
plan:
  resource_changes:
    aws_instance.web:
      change:
        actions: [create]
        after: {ebs_block_device: [{encrypted: false}]}
        after_sensitive: {ebs_block_device: [{encrypted: true}]}
outcomes: {aws_instance.web: skipped}
skipped: ["aws_instance.web has values that are not known until apply, or are sensitive"]
