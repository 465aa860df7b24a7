# The newer version has an AL2023 image and still calls bootstrap.sh.
base: custom.yaml
live:
  template_versions:
    lt-app/$Default: {number: 2, image_id: ami-al2023, user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh prod"}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["which needs a NodeConfig"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
