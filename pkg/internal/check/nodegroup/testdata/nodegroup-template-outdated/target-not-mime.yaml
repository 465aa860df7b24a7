# EKS could not merge the newer version's user data.
base: managed.yaml
live:
  template_versions:
    lt-app/$Default: {number: 2, user_data: "#!/bin/bash\necho hunter2"}
want:
  - subject: app
    cause: behind-default
    severity: medium
    confidence: confirmed
    says: ["on it the group has user data that is a shell script"]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {template: {version: $Default}}}}
