# The script was copied from another cluster.
base: self-managed.yaml
live:
  template_versions:
    lt-own/1:
      image_id: ami-al2
      user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh staging"
want:
  - subject: workers
    cause: wrong-cluster
    severity: high
    confidence: likely
    says: [joins cluster staging instead]
healthy:
  live:
    template_versions:
      lt-own/1:
        user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh prod"
