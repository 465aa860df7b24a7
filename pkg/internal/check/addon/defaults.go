package addon

import corev1 "k8s.io/api/core/v1"

// chart is what is known of an add-on from its Helm chart. The `default` in a schema is often wrong.
type chart struct {
	namespace string
	workloads []workloadDefaults
}

// workloadDefaults is one Deployment or DaemonSet of a chart, before any configuration.
type workloadDefaults struct {
	name      string
	daemonSet bool
	// section is the dotted path of the object that holds its tolerations, nodeSelector and affinity. The root is "".
	section string
	// from and before bound the add-on versions that this row is for.
	from, before string
	// tolerations is the list that a configured one replaces, and alwaysAdded is added to either.
	tolerations, alwaysAdded []corev1.Toleration
	// unsure is set where the default tolerations are only reported, or not known.
	unsure bool
	// tolerateAllTaints is the default of the section's switch of that name, where it has one.
	tolerateAllTaints bool
	// inheritsRoot is set where a key of the root applies if the section lacks it.
	inheritsRoot bool
	// enabledBy is the key that turns the workload off when false.
	enabledBy string
	// excludedComputeTypes lists the compute types that its default affinity keeps it off.
	excludedComputeTypes []string
	// podLabels, where known, decide whether a Fargate profile selects it.
	podLabels map[string]string
}

func exists(key string) corev1.Toleration {
	return corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists}
}

var (
	anyTaint                = exists("")
	criticalAddonsOnly      = exists("CriticalAddonsOnly")
	noExecuteForFiveMinutes = corev1.Toleration{
		Operator:          corev1.TolerationOpExists,
		Effect:            corev1.TaintEffectNoExecute,
		TolerationSeconds: new(int64(300)),
	}

	tolerateAll           = []corev1.Toleration{anyTaint}
	tolerateNoSchedule    = []corev1.Toleration{{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}}
	tolerateCritical      = []corev1.Toleration{criticalAddonsOnly}
	controllerTolerations = []corev1.Toleration{criticalAddonsOnly, noExecuteForFiveMinutes}
	s3NodeTolerations     = []corev1.Toleration{criticalAddonsOnly, exists("s3.csi.aws.com/agent-not-ready"), noExecuteForFiveMinutes}

	hybrid           = []string{"hybrid"}
	fargateAndHybrid = []string{"fargate", "hybrid"}
	allButEC2        = []string{"fargate", "auto", "hybrid"}
)

// isKnown reports whether an add-on's true defaults are known. Any other is judged from its schema alone.
func isKnown(addon string) bool {
	_, known := charts[addon]
	return known
}

func inKubeSystem(workloads []workloadDefaults) chart {
	return chart{namespace: "kube-system", workloads: workloads}
}

// charts leaves out workloads that run only on accelerator instances, and FSx's node plugin, whose default is not known.
var charts = map[string]chart{
	"coredns": inKubeSystem([]workloadDefaults{{
		name: "coredns",
		tolerations: []corev1.Toleration{
			criticalAddonsOnly,
			{Key: "node-role.kubernetes.io/control-plane", Effect: corev1.TaintEffectNoSchedule},
		},
		podLabels: map[string]string{"k8s-app": "kube-dns", "eks.amazonaws.com/component": "coredns"},
	}}),
	"kube-proxy": inKubeSystem([]workloadDefaults{
		{name: "kube-proxy", daemonSet: true, tolerations: tolerateAll},
	}),
	"vpc-cni": inKubeSystem([]workloadDefaults{
		{name: "aws-node", daemonSet: true, tolerations: tolerateAll, excludedComputeTypes: allButEC2},
	}),
	"eks-pod-identity-agent": inKubeSystem([]workloadDefaults{
		{name: "eks-pod-identity-agent", daemonSet: true, tolerations: tolerateAll},
	}),
	"metrics-server": inKubeSystem([]workloadDefaults{
		{name: "metrics-server", tolerations: tolerateCritical},
	}),
	"aws-ebs-csi-driver": inKubeSystem([]workloadDefaults{
		{name: "ebs-csi-controller", section: "controller", tolerations: controllerTolerations},
		{
			name:        "ebs-csi-node",
			daemonSet:   true,
			section:     "node",
			tolerations: []corev1.Toleration{noExecuteForFiveMinutes},
			alwaysAdded: []corev1.Toleration{
				exists("ebs.csi.aws.com/agent-not-ready"),
				exists("ToBeDeletedByClusterAutoscaler"),
				exists("karpenter.sh/disrupted"),
				exists("karpenter.sh/disruption"),
			},
			tolerateAllTaints:    true,
			excludedComputeTypes: allButEC2,
		},
	}),
	"aws-efs-csi-driver": inKubeSystem([]workloadDefaults{
		{name: "efs-csi-controller", section: "controller", before: "1.7.2"},
		{
			name:        "efs-csi-controller",
			section:     "controller",
			from:        "1.7.2",
			tolerations: []corev1.Toleration{criticalAddonsOnly, exists("efs.csi.aws.com/agent-not-ready")},
		},
		{name: "efs-csi-node", daemonSet: true, section: "node", tolerations: tolerateAll},
	}),
	"aws-fsx-csi-driver": inKubeSystem([]workloadDefaults{
		{name: "fsx-csi-controller", section: "controller", tolerations: controllerTolerations},
	}),
	"aws-mountpoint-s3-csi-driver": inKubeSystem([]workloadDefaults{
		{name: "s3-csi-controller", section: "controller", from: "2.0.0"},
		{name: "s3-csi-node", daemonSet: true, section: "node", before: "2.0.0", alwaysAdded: s3NodeTolerations},
		{
			name:              "s3-csi-node",
			daemonSet:         true,
			section:           "node",
			from:              "2.0.0",
			alwaysAdded:       s3NodeTolerations,
			tolerateAllTaints: true,
		},
	}),
	"snapshot-controller": inKubeSystem([]workloadDefaults{
		{name: "snapshot-controller", before: "8.1.0"},
		{name: "snapshot-controller", from: "8.1.0", tolerations: controllerTolerations},
	}),
	"eks-node-monitoring-agent": inKubeSystem([]workloadDefaults{
		{name: "eks-node-monitoring-agent", daemonSet: true, section: "monitoringAgent", before: "1.6.0", tolerations: tolerateAll},
		{name: "eks-node-monitoring-agent", daemonSet: true, section: "nodeAgent", from: "1.6.0", tolerations: tolerateAll},
	}),
	"amazon-cloudwatch-observability": {
		namespace: "amazon-cloudwatch",
		workloads: []workloadDefaults{
			{name: "amazon-cloudwatch-observability-controller-manager", section: "manager", before: "3.7.0", unsure: true},
			{name: "amazon-cloudwatch-observability-controller-manager", section: "manager", from: "3.7.0"},
			{name: "cloudwatch-agent", daemonSet: true, before: "3.7.0", tolerations: tolerateAll},
			{name: "cloudwatch-agent", daemonSet: true, section: "agent", from: "3.7.0", tolerations: tolerateAll, inheritsRoot: true},
			{
				name:         "fluent-bit",
				daemonSet:    true,
				section:      "containerLogs.fluentBit",
				from:         "3.7.0",
				tolerations:  tolerateAll,
				inheritsRoot: true,
				enabledBy:    "containerLogs.enabled",
			},
		},
	},
	"adot": {
		namespace: "opentelemetry-operator-system",
		workloads: []workloadDefaults{{name: "opentelemetry-operator"}},
	},
	"aws-guardduty-agent": {
		namespace: "amazon-guardduty",
		workloads: []workloadDefaults{{name: "aws-guardduty-agent", daemonSet: true, unsure: true}},
	},
	"external-dns": {
		namespace: "external-dns",
		workloads: []workloadDefaults{{name: "external-dns", tolerations: tolerateCritical, excludedComputeTypes: hybrid}},
	},
	"cert-manager": {
		namespace: "cert-manager",
		workloads: []workloadDefaults{
			{name: "cert-manager", tolerations: tolerateCritical},
			{name: "cert-manager-webhook", section: "webhook", tolerations: tolerateCritical},
			{name: "cert-manager-cainjector", section: "cainjector", tolerations: tolerateCritical, enabledBy: "cainjector.enabled"},
		},
	},
	"kube-state-metrics": {
		namespace: "kube-state-metrics",
		workloads: []workloadDefaults{{name: "kube-state-metrics", tolerations: tolerateCritical, excludedComputeTypes: hybrid}},
	},
	"prometheus-node-exporter": {
		namespace: "prometheus-node-exporter",
		workloads: []workloadDefaults{
			{
				name:                 "prometheus-node-exporter",
				daemonSet:            true,
				before:               "1.9.0.3",
				tolerations:          tolerateCritical,
				excludedComputeTypes: fargateAndHybrid,
			},
			{
				name:                 "prometheus-node-exporter",
				daemonSet:            true,
				from:                 "1.9.0.3",
				tolerations:          tolerateNoSchedule,
				excludedComputeTypes: fargateAndHybrid,
			},
		},
	},
	"fluent-bit": {
		namespace: "fluent-bit",
		workloads: []workloadDefaults{
			{name: "fluent-bit", daemonSet: true, tolerations: tolerateNoSchedule, excludedComputeTypes: fargateAndHybrid},
		},
	},
}
