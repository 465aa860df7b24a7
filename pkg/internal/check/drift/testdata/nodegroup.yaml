# A node group that is as its state has it, in the forms that Terraform and EKS each use.
live:
  nodegroups:
    prod/app:
      name: app
      arn: &arn "arn:aws:eks:us-east-1:111122223333:nodegroup/prod/app/1"
      status: ACTIVE
      version: "1.35"
      ami_type: AL2023_x86_64_STANDARD
      instance_types: [m6i.large, m7i.large]
      subnets: [subnet-a, subnet-b]
      min_size: 1
      max_size: 10
      desired_size: 7
      labels: {team: web}
      taints: [{key: dedicated, effect: NoSchedule}]
      template: {id: lt-1, name: app, version: "3"}
      tags: {team: web, only-live: "1"}
state:
  resources:
    aws_eks_node_group.app:
      attributes:
        arn: *arn
        version: "1.35"
        ami_type: AL2023_x86_64_STANDARD
        capacity_type: ON_DEMAND
        disk_size: 0
        instance_types: [m7i.large, m6i.large]
        subnet_ids: [subnet-b, subnet-a]
        scaling_config: [{min_size: 1, max_size: 10, desired_size: 2}]
        labels: {team: web}
        taint: [{key: dedicated, value: "", effect: NO_SCHEDULE}]
        launch_template: [{id: lt-1, name: app, version: $Latest}]
        tags: {team: web}
        tags_all: {team: web}
