# An interface gets a public address. One that leaves it to the subnet passes.
live:
  templates:
    all: [{latest: {id: lt-1, name: app, interfaces: [{public_ip: false}, {public_ip: true}]}}]
want:
  - subject: lt-1
    severity: high
    confidence: confirmed
    says: [Launch template app gives instances a public IP address., Security Hub control EC2.25.]
healthy:
  live: {templates: {all: [{latest: {id: lt-1, name: app, interfaces: [{public_ip: false}, {}]}}]}}
