# A plan is made for a stage that does not exist.
plan: {variables: {stage: {value: qa}}}
want:
  - subject: var.stage
    severity: medium
    confidence: confirmed
    says: [There is no stage qa.]
healthy:
  plan: {variables: {stage: {value: prod}}}
