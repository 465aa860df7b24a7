# The old ingress calls an API that Kubernetes no longer has.
state:
  resources:
    kubernetes_ingress.web: {attributes: {id: app/web}}
want:
  - subject: kubernetes_ingress.web
    cause: removed-api
    severity: high
    confidence: confirmed
    says: ["extensions/v1beta1, which Kubernetes 1.22 removed", Its backend blocks must be rewritten.]
    fix:
      terraform: |
        removed {
          from = kubernetes_ingress.web
    
          lifecycle {
            destroy = false
          }
        }
    
        import {
          to = kubernetes_ingress_v1.web
          id = "app/web"
        }
healthy:
  state:
    resources:
      kubernetes_ingress.web: null
      kubernetes_ingress_v1.web: {attributes: {id: app/web}}
