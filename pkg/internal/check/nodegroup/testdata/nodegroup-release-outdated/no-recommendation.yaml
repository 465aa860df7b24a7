# AWS has withdrawn the parameter for an old version.
base: managed.yaml
live: {nodegroups: {prod/app: {version: "1.23"}}}
outcomes: {app: skipped}
skipped: [AWS recommends no release of AL2023_x86_64_STANDARD for Kubernetes 1.23]
