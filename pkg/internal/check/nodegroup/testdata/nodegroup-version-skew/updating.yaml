# The record shows the new version while the update can still fail.
base: managed.yaml
live: {nodegroups: {prod/app: {status: UPDATING}}}
outcomes: {app: skipped}
skipped: [Node group app of cluster prod is being updated]
