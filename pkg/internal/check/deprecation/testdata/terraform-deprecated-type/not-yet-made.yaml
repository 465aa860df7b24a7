# The state does not have these blocks yet, so there is nothing to migrate.
files:
  main.tf: |
    resource "kubernetes_namespace" "app" {}
    resource "kubernetes_pod_security_policy" "strict" {}
state: {}
want:
  - subject: kubernetes_namespace.app
    cause: unversioned
    severity: low
    confidence: confirmed
    lacks: [destroys]
    fix: {terraform: ""}
  - subject: kubernetes_pod_security_policy.strict
    cause: removed-type
    severity: high
    confidence: confirmed
    lacks: [add this]
    fix: {terraform: ""}
healthy:
  files:
    main.tf: |
      resource "kubernetes_namespace_v1" "app" {}
