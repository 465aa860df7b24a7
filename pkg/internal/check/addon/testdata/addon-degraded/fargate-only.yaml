# The only nodes are Fargate's, and no profile selects the pods.
base: down.yaml
live:
  nodegroup_names: {prod: []}
  addons:
    prod/coredns:
      issues:
        - code: InsufficientNumberOfReplicas
          message: "2 node(s) had untolerated taint {eks.amazonaws.com/compute-type: fargate}."
want:
  - subject: coredns
    cause: fargate
    severity: high
    confidence: likely
    says: [only Fargate nodes]
