# A configuration that cannot be parsed is a gap, and the other arguments are still compared.
base: addon.yaml
live: {comparable_addons: {"*": {version: v2, configuration: "[hunter2"}}}
want:
  - subject: aws_eks_addon.dns
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["outside Terraform: addon_version."]
outcomes: {aws_eks_addon.dns: gap}
gaps: [neither a JSON nor a YAML object]
healthy:
  files:
    main.tf: |
      resource "aws_eks_addon" "dns" {
        lifecycle {
          ignore_changes = [addon_version, configuration_values]
        }
      }
