# The template's network interface has a security group, which displaces the cluster's.
base: managed.yaml
live: {template_versions: {lt-app/1: {interfaces: [{security_groups: [sg-ssh]}]}}}
want:
  - subject: app
    severity: info
    confidence: confirmed
    says: [Its template gives sg-ssh. The cluster's is sg-cluster.]
healthy:
  live: {template_versions: {lt-app/1: {interfaces: [{security_groups: [sg-ssh, sg-cluster]}]}}}
