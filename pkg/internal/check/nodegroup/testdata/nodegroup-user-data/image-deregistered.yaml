# Without the image, it is not known which user data it needs.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-gone, user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh prod"}}}
outcomes: {workers: superseded}
