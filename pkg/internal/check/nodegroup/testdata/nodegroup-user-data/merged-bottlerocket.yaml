# Bottlerocket is given MIME.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: BOTTLEROCKET_x86_64}}
  template_versions:
    lt-app/1:
      user_data: "Content-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/x-shellscript\n\n#!/bin/bash\necho hunter2\n--B--\n"
want:
  - subject: app
    cause: wrong-os
    severity: high
    confidence: likely
    says: [reads only TOML]
    fix: {user_data: ""}
healthy:
  live:
    template_versions:
      lt-app/1:
        user_data: "[settings.kubernetes]\nmax-pods = 58"
