# A data source has no object to lose, so it needs only the rename.
state:
  resources:
    data.kubernetes_service.web: {attributes: {id: app/web}}
    data.kubernetes_nodes.all: {attributes: {id: all}}
want:
  - subject: data.kubernetes_service.web
    cause: unversioned
    severity: low
    confidence: confirmed
    fix:
      summary: Change the type to kubernetes_service_v1, here and in every reference.
      terraform: ""
healthy:
  state:
    resources:
      data.kubernetes_service.web: null
