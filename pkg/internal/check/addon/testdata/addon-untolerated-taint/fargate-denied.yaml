# A Fargate profile that could not be listed may take the pods.
base: down.yaml
live:
  fargate_profile_names: {prod: denied}
outcomes: {coredns: gap}
gaps: [fargate_profile_names]
