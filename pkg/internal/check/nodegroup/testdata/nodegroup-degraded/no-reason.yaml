# The group failed, and EKS gives no issue.
base: managed.yaml
live: {nodegroups: {prod/app: {status: CREATE_FAILED}}}
want:
  - subject: app
    severity: high
    confidence: confirmed
    says: ["is CREATE_FAILED, and EKS gives no reason."]
healthy:
  live: {nodegroups: {prod/app: {status: ACTIVE}}}
