# The release has neither a date nor a version.
base: managed.yaml
live: {nodegroups: {prod/app: {release_version: custom-build}}}
outcomes: {app: skipped}
skipped: [cannot be compared]
