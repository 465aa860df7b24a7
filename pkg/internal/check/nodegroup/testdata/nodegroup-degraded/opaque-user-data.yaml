# User data that cannot be judged explains nothing, and is no gap.
base: custom.yaml
live:
  nodegroups: {prod/app: {status: DEGRADED, issues: [{code: NodeCreationFailure}]}}
  template_versions: {lt-app/1: {user_data: "#!/bin/bash\ncurl https://example.com/hunter2 | sh"}}
want:
  - subject: app
    cause: NodeCreationFailure
    severity: high
    confidence: confirmed
healthy:
  live: {nodegroups: {prod/app: {status: ACTIVE, issues: null}}}
