# An instance that `when` stops covering is out of scope, and is neither mended nor deleted.
live:
  instances: {all: [{id: i-1, type: m7i.large}]}
  instance_types: {m7i.large: {architectures: [x86_64]}}
want:
  - subject: i-1
    severity: medium
    confidence: confirmed
    says: [m7i.large is not in the free tier.]
    fix: {summary: Change it so that the rule's conditions hold.}
healthy:
  live: {instances: {all: [{id: i-1, type: m7i.large, tags: {stage: prod}}]}}
  outcomes: {i-1: not-applicable}
