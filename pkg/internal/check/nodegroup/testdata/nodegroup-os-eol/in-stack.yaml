# A stack owns the group, so the fix names its property and is no command.
base: managed.yaml
live: {nodegroups: {prod/app: {ami_type: AL2_x86_64, template: null, node_role: node, subnets: [subnet-a], tags: {"aws:cloudformation:stack-name": nodes, "aws:cloudformation:logical-id": Group}}}}
want:
  - subject: app
    severity: high
    confidence: confirmed
    says: ["CloudFormation stack nodes owns the group: change AmiType of Group there"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {ami_type: AL2023_x86_64_STANDARD}}}
