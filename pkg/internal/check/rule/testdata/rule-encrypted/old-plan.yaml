# A plan in a backend is judged only on what still exists.
remote: true
live:
  instances: {all: [{id: i-1}]}
plan:
  resource_changes:
    aws_instance.here:
      change:
        actions: [update]
        before: {id: i-1, arn: "arn:aws:ec2:us-east-1:111122223333:instance/i-1"}
        after: {ebs_block_device: [{encrypted: false}], user_data: hunter2}
    aws_instance.gone:
      change:
        actions: [update]
        before: {id: i-2, arn: "arn:aws:ec2:us-east-1:111122223333:instance/i-2"}
        after: {ebs_block_device: [{encrypted: false}]}
    aws_instance.destroyed:
      change:
        actions: [delete]
        before: {id: i-3, arn: "arn:aws:ec2:us-east-1:111122223333:instance/i-3"}
want:
  - subject: aws_instance.here
    severity: high
    confidence: confirmed
outcomes: {aws_instance.gone: gone, aws_instance.destroyed: not-applicable}
healthy:
  plan: {resource_changes: {aws_instance.here: {change: {after: {ebs_block_device: [{encrypted: true}]}}}}}
