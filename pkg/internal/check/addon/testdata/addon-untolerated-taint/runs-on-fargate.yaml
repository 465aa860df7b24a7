# A profile selects the pods by their labels, so the tainted group does not matter.
base: tainted.yaml
live:
  fargate_profile_names: {prod: [system]}
  fargate_profiles:
    prod/system: {name: system, selectors: [{namespace: other}, {namespace: "kube-*", labels: {k8s-app: kube-dns}}]}
outcomes: {coredns: judged}
