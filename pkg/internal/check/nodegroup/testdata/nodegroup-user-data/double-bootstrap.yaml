# The user data calls the script that EKS calls too.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: AL2_x86_64}}
  template_versions:
    lt-app/1:
      user_data: "Content-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/x-shellscript\n\n#!/bin/bash\n/etc/eks/bootstrap.sh prod\n--B--\n"
want:
  - subject: app
    cause: double-bootstrap
    severity: high
    confidence: likely
    says: [Remove the call]
    fix: {user_data: ""}
healthy:
  live:
    template_versions:
      lt-app/1:
        user_data: "Content-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/x-shellscript\n\n#!/bin/bash\necho hunter2\n--B--\n"
