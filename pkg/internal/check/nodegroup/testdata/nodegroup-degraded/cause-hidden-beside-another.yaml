# A second issue is news whatever explains the first, so it is the cause, and none is called hidden.
base: nodegroup-degraded/cause-hidden.yaml
live: {nodegroups: {prod/app: {issues: [{code: NodeCreationFailure}, {code: BrandNewCode}]}}}
want:
  - subject: app
    cause: BrandNewCode
    severity: high
    confidence: confirmed
healthy:
  live: {nodegroups: {prod/app: {status: ACTIVE, issues: null}}}
