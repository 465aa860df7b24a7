# The code is still judged. Its objects may exist, so a bare rename is not advised, and nothing is resolved.
files:
  main.tf: |
    resource "kubernetes_namespace" "app" {}
    resource "kubernetes_horizontal_pod_autoscaler" "web" {}
want:
  - subject: kubernetes_namespace.app
    cause: unversioned
    severity: low
    confidence: confirmed
    says: ["If it has been applied, that alone destroys the object"]
    fix: {terraform: ""}
  - subject: kubernetes_horizontal_pod_autoscaler.web
    cause: unversioned
    severity: low
    confidence: confirmed
    says: [it needs kubernetes_horizontal_pod_autoscaler_v2 instead]
outcomes: {kubernetes_namespace.app: judged, kubernetes_horizontal_pod_autoscaler.web: skipped}
listing: skipped
skipped: [there is no state]
healthy:
  files:
    main.tf: |
      resource "kubernetes_namespace_v1" "app" {}
  state: {}
