# One volume is not encrypted. An instance store volume does not count.
live:
  templates:
    all: [{latest: {id: lt-1, name: app, disks: [{device: a, ebs: true, encrypted: true}, {device: b, ebs: true}]}}]
want:
  - subject: lt-1
    severity: medium
    confidence: confirmed
    says: [has an EBS volume that it does not encrypt, Security Hub control EC2.181.]
healthy:
  live: {templates: {all: [{latest: {id: lt-1, name: app, disks: [{device: a, ebs: true, encrypted: true}, {device: b}]}}]}}
