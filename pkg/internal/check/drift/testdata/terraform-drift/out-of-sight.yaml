# None of these can be compared, and none is passed.
state:
  resources:
    aws_acm_certificate.tainted: {status: tainted, attributes: {arn: "arn:aws:acm:us-east-1:111122223333:certificate/a"}}
    aws_acm_certificate.elsewhere: {attributes: {arn: "arn:aws:acm:eu-west-1:999999999999:certificate/b"}}
    aws_acm_certificate.no_arn: {attributes: {domain_name: example.com}}
    aws_launch_template.no_account: {attributes: {arn: "arn:aws:ec2:us-east-1::launch-template/lt-1"}}
    aws_eks_addon.odd: {attributes: {arn: "arn:aws:eks:us-east-1:111122223333:addon"}}
    aws_eks_node_group.odd: {attributes: {arn: "arn:aws:eks:us-east-1:111122223333:nodegroup"}}
    aws_instance.of_a_type_that_is_not_compared: {attributes: {arn: "arn:aws:ec2:us-east-1:111122223333:instance/i-1"}}
outcomes:
  aws_acm_certificate.tainted: skipped
  aws_acm_certificate.elsewhere: skipped
  aws_acm_certificate.no_arn: skipped
  aws_launch_template.no_account: skipped
  aws_eks_addon.odd: gap
  aws_eks_node_group.odd: gap
skipped: [it is tainted, outside the scan, does not say in which account and region]
gaps: [its ARN names no cluster]
