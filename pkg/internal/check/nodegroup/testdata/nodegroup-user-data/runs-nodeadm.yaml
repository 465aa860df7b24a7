# The script runs nodeadm with a configuration of its own.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {user_data: "#!/bin/bash\nnodeadm init -c file:///opt/hunter2.yaml"}}}
outcomes: {workers: skipped}
skipped: [runs something out of sight]
