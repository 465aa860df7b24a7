# A secret under the old type. Types that only look unversioned are current.
state:
  resources:
    kubernetes_secret.db: {attributes: {id: app/db, data: {password: hunter2}}}
    kubernetes_manifest.crd: {attributes: {id: crd}}
    kubernetes_config_map_v1_data.auth: {attributes: {id: kube-system/aws-auth}}
want:
  - subject: kubernetes_secret.db
    cause: unversioned
    severity: low
    confidence: confirmed
    says: [Change the type to kubernetes_secret_v1, That alone destroys the object]
    fix:
      terraform: |
        removed {
          from = kubernetes_secret.db
    
          lifecycle {
            destroy = false
          }
        }
    
        import {
          to = kubernetes_secret_v1.db
          id = "app/db"
        }
outcomes: {kubernetes_manifest.crd: judged, kubernetes_config_map_v1_data.auth: judged}
healthy:
  state:
    resources:
      kubernetes_secret.db: null
      kubernetes_secret_v1.db: {attributes: {id: app/db}}
