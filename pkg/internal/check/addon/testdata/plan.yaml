# A plan makes CoreDNS with an effect in the operator's place.
base: cluster.yaml
plan:
  resource_changes:
    aws_eks_addon.this:
      change:
        actions: [create]
        after:
          cluster_name: prod
          addon_name: coredns
          addon_version: v1.12.1-eksbuild.2
          configuration_values: '{"replicaCount": 731, "tolerations": [{"key": "ledger", "operator": "NoExecute"}]}'
healthy:
  plan:
    resource_changes:
      aws_eks_addon.this:
        change: {after: {configuration_values: '{"tolerations": [{"key": "ledger", "operator": "Exists"}]}'}}
