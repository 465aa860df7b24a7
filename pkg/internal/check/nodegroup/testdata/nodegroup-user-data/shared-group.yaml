# The group is tagged for two clusters, and joins the other with that one's certificate authority.
base: self-managed.yaml
live:
  auto_scaling_groups:
    all:
      - name: workers
        arn: group/workers
        template: {id: lt-own, version: "1"}
        tags: {kubernetes.io/cluster/prod: shared, kubernetes.io/cluster/staging: shared}
  template_versions: {lt-own/1: {image_id: ami-al2, user_data: "#!/bin/bash\nexport TOKEN=hunter2\n/etc/eks/bootstrap.sh staging --b64-cluster-ca LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tClpXRnliR2xsY2c9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="}}
outcomes: {workers: judged}
