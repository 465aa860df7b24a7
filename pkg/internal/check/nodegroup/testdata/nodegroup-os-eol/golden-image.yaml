# A team's image was built from Amazon Linux 2 in another region, and its script sets labels and a taint.
base: self-managed.yaml
live:
  images: {ami-golden: {source_id: ami-base, source_region: eu-west-1}}
  source_images: {eu-west-1/ami-base: {id: ami-base, name: amazon-eks-node-1.32-v20250920, owner: "602401143452"}}
  template_tags: {lt-own: {"aws:cloudformation:stack-name": nodes, "aws:cloudformation:logical-id": Template}}
  template_versions:
    lt-own/1:
      image_id: ami-golden
      user_data: |
        #!/bin/bash
        export TOKEN=hunter2
        /etc/eks/bootstrap.sh prod --kubelet-extra-args '--node-labels=team=a,node-role.kubernetes.io/x=y --register-with-taints=gpu:NoSchedule'
want:
  - subject: workers
    severity: high
    confidence: likely
    says: [That was built from ami-base, LaunchTemplateData.ImageId and LaunchTemplateData.UserData of Template]
    fix:
      cli: ""
      user_data: |
        apiVersion: node.eks.aws/v1alpha1
        kind: NodeConfig
        spec:
          cluster:
            apiServerEndpoint: https://prod.example.com
            certificateAuthority: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tClkzVnljbVZ1ZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
            cidr: 172.20.0.0/16
            name: prod
          kubelet:
            flags:
            - --node-labels=team=a
            - --register-with-taints=gpu:NoSchedule
healthy:
  live: {template_versions: {lt-own/1: {image_id: ami-al2023}}}
