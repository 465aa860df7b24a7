# The configuration is known only after apply.
base: plan.yaml
plan:
  resource_changes:
    aws_eks_addon.this:
      change:
        after: {configuration_values: null}
        after_unknown: {configuration_values: true}
outcomes: {aws_eks_addon.this: skipped}
skipped: [not known until apply]
healthy: {plan: {resource_changes: {aws_eks_addon.this: {change: {after_unknown: null}}}}}
