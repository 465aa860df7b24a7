package deprecation

import "strings"

// successor is what the Kubernetes provider 3.0 has in place of a deprecated type. It is a table, since the suffix
// misleads: some unversioned types are current, one changes its name, and two have no successor.
type successor struct {
	// name is empty for a type that was removed outright.
	name string
	// goneAPI is the API that the old type calls, and the Kubernetes version that removed it.
	goneAPI string
	note    string
}

const autoscaler = "kubernetes_horizontal_pod_autoscaler"

// metricsAutoscaler stands in for the autoscaler's row where it has a metric or a behavior.
var metricsAutoscaler = successor{name: autoscaler + "_v2", goneAPI: "autoscaling/v2beta2, which Kubernetes 1.26 removed"}

var deprecatedResources = func() map[string]successor {
	table := map[string]successor{
		"kubernetes_daemonset":             {name: "kubernetes_daemon_set_v1", note: "From provider 3.0, wait_for_rollout really waits."},
		"kubernetes_cron_job":              {name: "kubernetes_cron_job_v1", goneAPI: "batch/v1beta1, which Kubernetes 1.25 removed"},
		"kubernetes_pod_disruption_budget": {name: "kubernetes_pod_disruption_budget_v1", goneAPI: "policy/v1beta1, which Kubernetes 1.25 removed"},
		"kubernetes_csi_driver":            {name: "kubernetes_csi_driver_v1", goneAPI: "storage.k8s.io/v1beta1, which Kubernetes 1.22 removed"},
		"kubernetes_ingress": {
			name: "kubernetes_ingress_v1", goneAPI: "extensions/v1beta1, which Kubernetes 1.22 removed", note: "Its backend blocks must be rewritten.",
		},
		"kubernetes_certificate_signing_request": {
			name: "kubernetes_certificate_signing_request_v1", goneAPI: "certificates.k8s.io/v1beta1, which Kubernetes 1.22 removed",
			note: "An import of the new type recovers no attributes.",
		},
		autoscaler + "_v2beta2":                  metricsAutoscaler,
		"kubernetes_pod_security_policy":         {},
		"kubernetes_pod_security_policy_v1beta1": {},
	}
	return withV1(table, `namespace service service_account default_service_account config_map secret pod endpoints limit_range
		persistent_volume persistent_volume_claim replication_controller resource_quota api_service deployment stateful_set job
		horizontal_pod_autoscaler role role_binding cluster_role cluster_role_binding ingress_class network_policy priority_class
		validating_webhook_configuration mutating_webhook_configuration storage_class`)
}()

var deprecatedDataSources = withV1(map[string]successor{},
	"config_map namespace secret service pod service_account persistent_volume_claim storage_class ingress")

// withV1 adds the types whose successor only gains the suffix.
func withV1(table map[string]successor, names string) map[string]successor {
	for name := range strings.FieldsSeq(names) {
		table["kubernetes_"+name] = successor{name: "kubernetes_" + name + "_v1"}
	}
	return table
}
