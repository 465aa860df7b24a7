# A downloaded script may or may not join the node.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {user_data: "#!/bin/bash\ncurl https://example.com/hunter2 | sh"}}}
outcomes: {workers: skipped}
skipped: [runs something out of sight]
