# Taints are only suspected while the Fargate profiles cannot be listed.
base: down.yaml
live:
  fargate_profile_names: {prod: denied}
want:
  - subject: coredns
    cause: unknown
    severity: high
    confidence: confirmed
    says: [Taints may be the cause, dedicated=app]
    hidden_causes: [addon-untolerated-taint]
outcomes: {coredns: gap}
gaps: [fargate_profile_names]
