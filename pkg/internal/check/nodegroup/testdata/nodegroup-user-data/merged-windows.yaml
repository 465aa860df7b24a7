# Windows is given a shell script.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: WINDOWS_CORE_2022_x86_64}}
  template_versions:
    lt-app/1:
      user_data: "#!/bin/bash\necho hunter2"
want:
  - subject: app
    cause: wrong-os
    severity: high
    confidence: likely
    says: [Rewrite the user data as PowerShell.]
    fix: {user_data: ""}
healthy:
  live:
    template_versions:
      lt-app/1:
        user_data: "<powershell>echo hunter2</powershell>"
