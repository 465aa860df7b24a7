# An issue stands during an update, and its absence proves nothing until the update has ended.
base: managed.yaml
live: {nodegroups: {prod/app: {status: UPDATING, issues: [{code: PodEvictionFailure}]}}}
want:
  - subject: app
    cause: PodEvictionFailure
    severity: high
    confidence: confirmed
outcomes: {app: skipped}
skipped: [is being updated]
healthy:
  live: {nodegroups: {prod/app: {issues: null}}}
  outcomes: {app: skipped}
  skipped: [is being updated]
