# A state is not judged: the live scan sees the same resources as they are now.
state:
  resources:
    aws_instance.web: {attributes: {id: i-1, ebs_block_device: [{encrypted: false}]}}
listing: not-applicable
