# A plan that deletes the resource leaves no deprecated type.
plan:
  resource_changes:
    kubernetes_namespace.app:
      change: {actions: [delete], before: {id: app}}
outcomes: {kubernetes_namespace.app: judged}
