# EKS writes all of the user data of a group with no template.
base: managed.yaml
live: {nodegroups: {prod/app: {template: null}}}
outcomes: {app: judged}
