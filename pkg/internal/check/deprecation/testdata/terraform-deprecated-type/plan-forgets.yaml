# A plan that forgets the old type and imports the new one is the migration.
plan:
  resource_changes:
    kubernetes_namespace.app:
      change: {actions: [no-op], before: {id: app}, after: {id: app}}
want:
  - subject: kubernetes_namespace.app
    cause: unversioned
    severity: low
    confidence: confirmed
    fix:
      terraform: |
        removed {
          from = kubernetes_namespace.app
    
          lifecycle {
            destroy = false
          }
        }
    
        import {
          to = kubernetes_namespace_v1.app
          id = "app"
        }
healthy:
  plan:
    resource_changes:
      kubernetes_namespace.app:
        change: {actions: [forget], after: null}
      kubernetes_namespace_v1.app:
        change: {actions: [no-op], before: {id: app}, after: {id: app}}
  outcomes: {kubernetes_namespace.app: judged}
