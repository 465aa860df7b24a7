# An autoscaler needs _v2 only if it has a metric.
state:
  resources:
    kubernetes_horizontal_pod_autoscaler.cpu: {attributes: {id: app/cpu, spec: [{metric: []}]}}
    kubernetes_horizontal_pod_autoscaler.queue: {attributes: {id: app/queue, spec: [{metric: [{type: External}]}]}}
want:
  - subject: kubernetes_horizontal_pod_autoscaler.cpu
    cause: unversioned
    severity: low
    confidence: confirmed
    says: [kubernetes_horizontal_pod_autoscaler_v1.cpu]
  - subject: kubernetes_horizontal_pod_autoscaler.queue
    cause: removed-api
    severity: high
    confidence: confirmed
    says: [kubernetes_horizontal_pod_autoscaler_v2.queue, autoscaling/v2beta2]
healthy:
  state:
    resources:
      kubernetes_horizontal_pod_autoscaler.cpu: null
      kubernetes_horizontal_pod_autoscaler.queue: null
