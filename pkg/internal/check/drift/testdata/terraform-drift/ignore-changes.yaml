# What ignore_changes covers is no drift, be it a whole argument, a part of a block or one key of a map.
base: nodegroup.yaml
live: {nodegroups: {prod/app: {version: "1.36", min_size: 3, max_size: 20, labels: {owner: ops}, tags: {team: ops}}}}
files:
  main.tf: |
    resource "aws_eks_node_group" "app" {
      lifecycle {
        ignore_changes = [version, scaling_config[0].min_size, labels["owner"], tags["team"]]
      }
    }
want:
  - subject: aws_eks_node_group.app
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["outside Terraform: scaling_config.max_size."]
healthy:
  files:
    main.tf: |
      resource "aws_eks_node_group" "app" {
        lifecycle {
          ignore_changes = all
        }
      }
