package addon

import corev1 "k8s.io/api/core/v1"

type tolerations = []corev1.Toleration

func exists(key string, effect corev1.TaintEffect) corev1.Toleration {
	return corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: effect}
}

var (
	criticalOnly = exists("CriticalAddonsOnly", "")
	fiveMinutes  = corev1.Toleration{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(300))}

	everything    = tolerations{exists("", "")}
	anyNoSchedule = tolerations{exists("", corev1.TaintEffectNoSchedule)}
	critical      = tolerations{criticalOnly}
	csiController = tolerations{criticalOnly, fiveMinutes}

	ec2Only = []string{"fargate", "auto", "hybrid"}
)

// spec is what is known of one workload of an add-on, from its chart. A schema's own `default` is often wrong.
type spec struct {
	name      string
	daemonSet bool
	// section is the dotted path of the object that holds its tolerations, nodeSelector and affinity.
	section string
	// from and before bound the add-on versions that this row is for.
	from, before string
	// defaults is the list that a configured one replaces, and fixed is added to either.
	defaults, fixed tolerations
	// unsure is set where the defaults are only reported, or not known.
	unsure bool
	// toleratesAll is the default of the section's tolerateAllTaints, where it has that switch.
	toleratesAll bool
	// inherits is set where the root's list applies if the section has none.
	inherits bool
	// enabledBy is the key that turns the workload off when false.
	enabledBy string
	// notOn lists the compute types that its default affinity keeps it off.
	notOn []string
	// podLabels, where known, decide whether a Fargate profile selects it.
	podLabels map[string]string
}

var (
	ebsNodeFixed = tolerations{
		exists("ebs.csi.aws.com/agent-not-ready", ""), exists("ToBeDeletedByClusterAutoscaler", ""),
		exists("karpenter.sh/disrupted", ""), exists("karpenter.sh/disruption", ""),
	}
	s3NodeFixed = tolerations{criticalOnly, exists("s3.csi.aws.com/agent-not-ready", ""), fiveMinutes}
)

// known holds the add-ons whose true defaults are known. Any other is judged from its schema alone.
// Workloads that only run on accelerator instances, and FSx's node plugin, whose default is not known, are left out.
var known = map[string]struct {
	namespace string
	workloads []spec
}{
	"coredns": {"kube-system", []spec{{
		name: "coredns", defaults: tolerations{criticalOnly, {Key: "node-role.kubernetes.io/control-plane", Effect: corev1.TaintEffectNoSchedule}},
		podLabels: map[string]string{"k8s-app": "kube-dns", "eks.amazonaws.com/component": "coredns"},
	}}},
	"kube-proxy":             {"kube-system", []spec{{name: "kube-proxy", daemonSet: true, defaults: everything}}},
	"vpc-cni":                {"kube-system", []spec{{name: "aws-node", daemonSet: true, defaults: everything, notOn: ec2Only}}},
	"eks-pod-identity-agent": {"kube-system", []spec{{name: "eks-pod-identity-agent", daemonSet: true, defaults: everything}}},
	"metrics-server":         {"kube-system", []spec{{name: "metrics-server", defaults: critical}}},
	"aws-ebs-csi-driver": {"kube-system", []spec{
		{name: "ebs-csi-controller", section: "controller", defaults: csiController},
		{name: "ebs-csi-node", daemonSet: true, section: "node", defaults: tolerations{fiveMinutes}, fixed: ebsNodeFixed, toleratesAll: true, notOn: ec2Only},
	}},
	"aws-efs-csi-driver": {"kube-system", []spec{
		{name: "efs-csi-controller", section: "controller", before: "1.7.2"},
		{name: "efs-csi-controller", section: "controller", from: "1.7.2", defaults: tolerations{criticalOnly, exists("efs.csi.aws.com/agent-not-ready", "")}},
		{name: "efs-csi-node", daemonSet: true, section: "node", defaults: everything},
	}},
	"aws-fsx-csi-driver": {"kube-system", []spec{{name: "fsx-csi-controller", section: "controller", defaults: csiController}}},
	"aws-mountpoint-s3-csi-driver": {"kube-system", []spec{
		{name: "s3-csi-controller", section: "controller", from: "2.0.0"},
		{name: "s3-csi-node", daemonSet: true, section: "node", before: "2.0.0", fixed: s3NodeFixed},
		{name: "s3-csi-node", daemonSet: true, section: "node", from: "2.0.0", fixed: s3NodeFixed, toleratesAll: true},
	}},
	"snapshot-controller": {"kube-system", []spec{
		{name: "snapshot-controller", before: "8.1.0"},
		{name: "snapshot-controller", from: "8.1.0", defaults: csiController},
	}},
	"amazon-cloudwatch-observability": {"amazon-cloudwatch", []spec{
		{name: "amazon-cloudwatch-observability-controller-manager", section: "manager", before: "3.7.0", unsure: true},
		{name: "amazon-cloudwatch-observability-controller-manager", section: "manager", from: "3.7.0"},
		{name: "cloudwatch-agent", daemonSet: true, before: "3.7.0", defaults: everything},
		{name: "cloudwatch-agent", daemonSet: true, section: "agent", from: "3.7.0", defaults: everything, inherits: true},
		{name: "fluent-bit", daemonSet: true, section: "containerLogs.fluentBit", from: "3.7.0", defaults: everything, inherits: true, enabledBy: "containerLogs.enabled"},
	}},
	"adot":                {"opentelemetry-operator-system", []spec{{name: "opentelemetry-operator"}}},
	"aws-guardduty-agent": {"amazon-guardduty", []spec{{name: "aws-guardduty-agent", daemonSet: true, unsure: true}}},
	"eks-node-monitoring-agent": {"kube-system", []spec{
		{name: "eks-node-monitoring-agent", daemonSet: true, section: "monitoringAgent", before: "1.6.0", defaults: everything},
		{name: "eks-node-monitoring-agent", daemonSet: true, section: "nodeAgent", from: "1.6.0", defaults: everything},
	}},
	"external-dns": {"external-dns", []spec{{name: "external-dns", defaults: critical, notOn: []string{"hybrid"}}}},
	"cert-manager": {"cert-manager", []spec{
		{name: "cert-manager", defaults: critical},
		{name: "cert-manager-webhook", section: "webhook", defaults: critical},
		{name: "cert-manager-cainjector", section: "cainjector", defaults: critical, enabledBy: "cainjector.enabled"},
	}},
	"kube-state-metrics": {"kube-state-metrics", []spec{{name: "kube-state-metrics", defaults: critical, notOn: []string{"hybrid"}}}},
	"prometheus-node-exporter": {"prometheus-node-exporter", []spec{
		{name: "prometheus-node-exporter", daemonSet: true, before: "1.9.0.3", defaults: critical, notOn: []string{"fargate", "hybrid"}},
		{name: "prometheus-node-exporter", daemonSet: true, from: "1.9.0.3", defaults: anyNoSchedule, notOn: []string{"fargate", "hybrid"}},
	}},
	"fluent-bit": {"fluent-bit", []spec{{name: "fluent-bit", daemonSet: true, defaults: anyNoSchedule, notOn: []string{"fargate", "hybrid"}}}},
}

// lifters names what should take each temporary taint off a node. A toleration for one is at best a fallback.
var lifters = map[string]string{
	"node.cilium.io/agent-not-ready":  "the Cilium agent",
	"ebs.csi.aws.com/agent-not-ready": "the EBS CSI node plugin",
	"efs.csi.aws.com/agent-not-ready": "the EFS CSI node plugin",
	"fsx.csi.aws.com/agent-not-ready": "the FSx CSI node plugin",
	"s3.csi.aws.com/agent-not-ready":  "the Mountpoint CSI node plugin",
	"karpenter.sh/unregistered":       "Karpenter",
	"karpenter.sh/disrupted":          "Karpenter",
	"ToBeDeletedByClusterAutoscaler":  "Cluster Autoscaler",
	"eks.amazonaws.com/nodegroup":     "the node group update in progress",
}
