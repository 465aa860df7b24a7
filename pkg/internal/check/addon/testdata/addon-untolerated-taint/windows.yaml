# The only untainted group runs Windows.
base: down.yaml
live:
  nodegroup_names: {prod: [app, other]}
  nodegroups:
    prod/other: {ami_type: WINDOWS_CORE_2022_x86_64}
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
