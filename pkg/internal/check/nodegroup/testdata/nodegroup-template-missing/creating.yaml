# A new group has no Auto Scaling group yet, which is listed as the one thing that it is.
base: managed.yaml
live: {nodegroups: {prod/app: {status: CREATING, auto_scaling_groups: null}}}
outcomes: {app: skipped}
skipped: [is being created]
