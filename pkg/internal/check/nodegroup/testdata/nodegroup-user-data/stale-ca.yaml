# The script holds an earlier certificate authority.
base: self-managed.yaml
live:
  template_versions:
    lt-own/1:
      image_id: ami-al2
      user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh prod --b64-cluster-ca LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tClpXRnliR2xsY2c9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="
want:
  - subject: workers
    cause: stale-ca
    severity: high
    confidence: likely
    says: [The user data trusts]
healthy:
  live:
    template_versions:
      lt-own/1:
        user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh prod --b64-cluster-ca LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tClkzVnljbVZ1ZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="
