# A call of bootstrap.sh is left over on AL2023.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: AL2023_x86_64_STANDARD}}
  template_versions:
    lt-app/1:
      user_data: "Content-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/x-shellscript\n\n#!/bin/bash\n/etc/eks/bootstrap.sh prod\n--B--\n"
want:
  - subject: app
    cause: wrong-os
    severity: high
    confidence: possible
    says: [should still join]
    fix: {user_data: ""}
healthy:
  live:
    template_versions:
      lt-app/1:
        user_data: ""
