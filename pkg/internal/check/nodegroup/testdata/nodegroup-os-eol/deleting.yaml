# A group that is being deleted is neither reported nor absent.
base: managed.yaml
live: {nodegroups: {prod/app: {ami_type: AL2_x86_64, status: DELETING}}}
outcomes: {app: skipped}
skipped: [Node group app of cluster prod is being deleted]
