# A data volume is in clear. The root volume is not among those that the rule reads.
live:
  instances:
    all: [{id: i-1, type: m7i.large, root_device: a, volumes: {a: vol-root, b: vol-data}}]
  volumes:
    all: [{id: vol-root}, {id: vol-data}]
want:
  - subject: i-1
    severity: high
    confidence: confirmed
    says: [EBS volumes must be encrypted.]
    lacks: [Security Hub]
    fix: {summary: Encrypt the volumes of m7i.large.}
healthy:
  live: {volumes: {all: [{id: vol-root}, {id: vol-data, encrypted: true}]}}
