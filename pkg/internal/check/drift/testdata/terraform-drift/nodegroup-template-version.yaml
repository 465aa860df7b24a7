# The state pins a version of the template, and the group was moved to another.
base: nodegroup.yaml
state: {resources: {aws_eks_node_group.app: {attributes: {launch_template: [{id: lt-1, version: "2"}]}}}}
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["launch_template.version: the state has 2, and AWS has 3."]
healthy:
  live: {nodegroups: {prod/app: {template: {version: "2"}}}}
