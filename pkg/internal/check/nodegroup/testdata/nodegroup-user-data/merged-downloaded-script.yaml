# On Amazon Linux 2, a downloaded script may still hold the second call of bootstrap.sh.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: AL2_x86_64}}
  template_versions: {lt-app/1: {user_data: "Content-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/x-shellscript\n\n#!/bin/bash\ncurl https://example.com/hunter2 | sh\n--B--\n"}}
outcomes: {app: skipped}
skipped: [runs something out of sight]
