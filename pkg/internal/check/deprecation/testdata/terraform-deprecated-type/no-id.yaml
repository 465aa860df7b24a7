# One instance has no id. A migration that left it out would make it anew, so none is offered.
state:
  resources:
    kubernetes_namespace.team[0]: {attributes: {id: red}}
    kubernetes_namespace.team[1]: {attributes: {}}
want:
  - subject: kubernetes_namespace.team[0]
    cause: unversioned
    severity: low
    confidence: confirmed
    says: [terraform state rm]
    fix: {terraform: ""}
  - subject: kubernetes_namespace.team[1]
    cause: unversioned
    severity: low
    confidence: confirmed
    says: [terraform state rm]
    fix: {terraform: ""}
healthy:
  state:
    resources:
      kubernetes_namespace.team[0]: null
      kubernetes_namespace.team[1]: null
