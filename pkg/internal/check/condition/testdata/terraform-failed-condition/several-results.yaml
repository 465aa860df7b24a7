# One resource with an ARN has four results, of which two failed.
state:
  resources:
    aws_ebs_volume.v: {attributes: {arn: 'arn:aws:ec2:us-east-1:111122223333:volume/vol-1'}}
  check_results:
    - {status: pass, objects: [{object_addr: aws_ebs_volume.v, status: pass}]}
    - {status: fail, objects: [{object_addr: aws_ebs_volume.v, status: fail, failure_messages: [Too small.]}]}
    - {status: fail, objects: [{object_addr: aws_ebs_volume.v, status: fail, failure_messages: [Too small., Too slow.]}]}
    - {status: unknown, objects: [{object_addr: aws_ebs_volume.v, status: unknown}]}
want:
  - {subject: vol-1, severity: medium, confidence: confirmed, says: ["failed: Too small.\nToo small.\nToo slow."]}
healthy:
  state:
    check_results: [{status: pass, objects: [{object_addr: aws_ebs_volume.v, status: pass}]}]
