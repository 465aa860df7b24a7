# One removed block covers every instance, so each finding imports them all. An id stays text.
state:
  resources:
    module.team["blue"].kubernetes_daemonset.agent[0]: {attributes: {id: blue/agent}}
    module.team["red"].kubernetes_daemonset.agent[0]: {attributes: {id: "red/${agent}"}}
want:
  - subject: module.team["blue"].kubernetes_daemonset.agent[0]
    cause: unversioned
    severity: low
    confidence: confirmed
    says: [wait_for_rollout]
    fix:
      terraform: &migration |
        removed {
          from = module.team.kubernetes_daemonset.agent
    
          lifecycle {
            destroy = false
          }
        }
    
        import {
          to = module.team["blue"].kubernetes_daemon_set_v1.agent[0]
          id = "blue/agent"
        }
    
        import {
          to = module.team["red"].kubernetes_daemon_set_v1.agent[0]
          id = "red/$${agent}"
        }
  - subject: module.team["red"].kubernetes_daemonset.agent[0]
    cause: unversioned
    severity: low
    confidence: confirmed
    fix: {terraform: *migration}
healthy:
  state:
    resources:
      module.team["blue"].kubernetes_daemonset.agent[0]: null
      module.team["red"].kubernetes_daemonset.agent[0]: null
