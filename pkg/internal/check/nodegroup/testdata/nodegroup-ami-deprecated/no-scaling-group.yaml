# With its Auto Scaling group gone, nothing shows which image EKS chose.
base: managed.yaml
live: {auto_scaling_groups: {all: []}}
outcomes: {app: skipped}
skipped: [has no Auto Scaling group]
