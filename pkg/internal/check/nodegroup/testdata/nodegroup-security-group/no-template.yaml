# EKS gives a group with no template the cluster's security group.
base: managed.yaml
live: {nodegroups: {prod/app: {template: null}}}
outcomes: {app: judged}
