# A variable may hold the wrong cluster's name as well as the right one's.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-al2, user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh $CLUSTER"}}}
outcomes: {workers: skipped}
skipped: [does not spell out its cluster's name]
