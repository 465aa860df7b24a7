# That group is no worse for being updated.
base: nodegroup-user-data/golden-image-active.yaml
live: {nodegroups: {prod/app: {status: UPDATING}}}
outcomes: {app: skipped}
skipped: [is being updated]
