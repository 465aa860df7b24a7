# A type with no successor is only forgotten.
state:
  resources:
    kubernetes_pod_security_policy.strict: {attributes: {id: strict}}
want:
  - subject: kubernetes_pod_security_policy.strict
    cause: removed-type
    severity: high
    confidence: confirmed
    says: [Pod Security Admission]
    fix:
      terraform: |
        removed {
          from = kubernetes_pod_security_policy.strict
    
          lifecycle {
            destroy = false
          }
        }
healthy:
  state:
    resources:
      kubernetes_pod_security_policy.strict: null
