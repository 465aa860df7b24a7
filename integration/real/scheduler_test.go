//go:build real

package real

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/driftwatch/driftwatch/integration/internal/awsfake"
	"github.com/driftwatch/driftwatch/pkg/finding"
)

const (
	tainted     = "addon-untolerated-taint"
	noNodes     = "addon-degraded/no-nodes"
	schedulable = "addon-degraded/unknown"

	// clusterLabel keeps the clusters that share one API server apart.
	clusterLabel = "driftwatch.test/cluster"

	corednsSchema = `{"type": "object", "additionalProperties": false, "properties": {
		"tolerations": {"type": "array", "items": {"type": "object"}},
		"nodeSelector": {"type": "object", "additionalProperties": {"type": "string"}},
		"affinity": {"type": ["object", "null"]}}}`
)

var (
	// Calls are paced for each region, so many regions make a quick scan.
	regions = strings.Fields(`us-east-1 us-east-2 us-west-1 us-west-2 ca-central-1 sa-east-1 eu-west-1 eu-west-2 eu-west-3 eu-north-1
		eu-south-1 eu-central-1 eu-central-2 ap-south-1 ap-east-1 ap-northeast-1 ap-northeast-2 ap-northeast-3 ap-southeast-1 ap-southeast-2`)
	corednsDefaults = []corev1.Toleration{
		{Key: "CriticalAddonsOnly", Operator: corev1.TolerationOpExists},
		{Key: "node-role.kubernetes.io/control-plane", Effect: corev1.TaintEffectNoSchedule},
	}
	taintKeys   = []string{"dedicated", "nvidia.com/gpu", "CriticalAddonsOnly", "node-role.kubernetes.io/control-plane"}
	taintValues = []string{"", "true", "batch"}
	effects     = []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute, corev1.TaintEffectPreferNoSchedule}
	labelKeys   = []string{"tier", "example.com/generation"}
	labelValues = []string{"1", "2", "3"} // numbers, for Gt and Lt
)

// configuration is the part of coredns's configuration that places its pods.
type configuration struct {
	Tolerations  []corev1.Toleration `json:"tolerations,omitzero"`
	NodeSelector map[string]string   `json:"nodeSelector,omitempty"`
	Affinity     *corev1.Affinity    `json:"affinity,omitempty"`
}

// pod is what the add-on makes of the configuration, held to one cluster's nodes.
func (c configuration) pod(cluster string) corev1.PodSpec {
	spec := corev1.PodSpec{Tolerations: c.Tolerations, Affinity: c.Affinity, NodeSelector: map[string]string{clusterLabel: cluster}}
	maps.Copy(spec.NodeSelector, c.NodeSelector)
	if c.Tolerations == nil {
		spec.Tolerations = corednsDefaults
	}
	return spec
}

func fixedPod(t *testing.T, f finding.Finding, cluster string) corev1.PodSpec {
	t.Helper()
	var fixed configuration
	must(t, yaml.UnmarshalStrict([]byte(f.Fix.ConfigurationValues), &fixed))
	return fixed.pod(cluster)
}

func newAWS(t *testing.T) *awsfake.Fake {
	fake := awsfake.New(t)
	fake.Setenv(t)
	fake.RegisterAddon("coredns", awsfake.AddonVersion{Version: "v1.12.4-eksbuild.1", Schema: corednsSchema})
	return fake
}

func stuckCoreDNS(c *awsfake.Cluster) *awsfake.Addon {
	return c.Addon("coredns").Degrade("InsufficientNumberOfReplicas", "The add-on is unhealthy because it doesn't have the desired number of replicas.")
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomTaints(r *rand.Rand) (taints []corev1.Taint) {
	for range pick(r, 0, 1, 1, 2, 2, 3) {
		taint := corev1.Taint{Key: pick(r, taintKeys...), Value: pick(r, taintValues...), Effect: pick(r, effects...)}
		if !slices.ContainsFunc(taints, func(other corev1.Taint) bool { return taint.MatchTaint(&other) }) {
			taints = append(taints, taint)
		}
	}
	return taints
}

func randomToleration(r *rand.Rand) corev1.Toleration {
	toleration := corev1.Toleration{Key: pick(r, taintKeys...), Operator: corev1.TolerationOpExists, Effect: pick(r, "", effects[0], effects[1], effects[2])}
	switch n := r.IntN(10); {
	case n == 0:
		toleration.Key = ""
	case n < 6:
		toleration.Operator, toleration.Value = pick(r, "", corev1.TolerationOpEqual), pick(r, taintValues...)
	}
	return toleration
}

func randomTerm(r *rand.Rand) (term corev1.NodeSelectorTerm) {
	for range 1 + r.IntN(2) {
		e := corev1.NodeSelectorRequirement{Key: pick(r, labelKeys...), Operator: pick[corev1.NodeSelectorOperator](r, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")}
		if !strings.Contains(string(e.Operator), "Exist") {
			e.Values = []string{pick(r, labelValues...)}
		}
		if strings.HasSuffix(string(e.Operator), "In") {
			e.Values = append(e.Values, pick(r, labelValues...))
		}
		term.MatchExpressions = append(term.MatchExpressions, e)
	}
	return term
}

func randomConfiguration(r *rand.Rand) (c configuration) {
	if r.IntN(3) > 0 {
		c.Tolerations = []corev1.Toleration{}
		for range r.IntN(4) {
			c.Tolerations = append(c.Tolerations, randomToleration(r))
		}
	}
	if r.IntN(4) == 0 {
		c.NodeSelector = map[string]string{pick(r, labelKeys...): pick(r, labelValues...)}
	}
	if r.IntN(3) == 0 {
		required := &corev1.NodeSelector{}
		for range 1 + r.IntN(2) {
			required.NodeSelectorTerms = append(required.NodeSelectorTerms, randomTerm(r))
		}
		c.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}}
	}
	return c
}

// addRandomGroups gives the same groups to the fake EKS and, as nodes, to Kubernetes. It describes them.
func addRandomGroups(r *rand.Rand, k *kubernetes, c *awsfake.Cluster) (described string) {
	for i := range 1 + r.IntN(4) {
		name, taints := fmt.Sprint("group-", i), randomTaints(r)
		options := awsfake.NodegroupOptions{Labels: awsfake.Tags{}, Empty: r.IntN(6) == 0}
		for range r.IntN(4) {
			options.Labels[pick(r, labelKeys...)] = pick(r, labelValues...)
		}
		for _, taint := range taints {
			options.Taints = append(options.Taints, taint.ToString())
		}
		if !options.Empty {
			options.Size = 1
			labels := map[string]string{clusterLabel: c.Name}
			maps.Copy(labels, options.Labels)
			k.addNode(c.Name+"-"+name, labels, taints)
		}
		c.Nodegroup(name, options)
		described += fmt.Sprintf("\n%s: %d nodes, labels %v, taints %v", name, options.Size, options.Labels, options.Taints)
	}
	return described
}

func verdictOf(f finding.Finding) string {
	if f.Check == tainted {
		return tainted
	}
	return f.Check + "/" + f.Cause
}

func TestVerdictsAndFixesAgreeWithTheScheduler(t *testing.T) {
	const clusters, fewestOfAVerdict = 300, 40
	type sample struct{ name, arn, described string }
	k, fake := startKubernetes(t), newAWS(t)
	var samples []sample
	for seed := range clusters {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		c := fake.Region(awsfake.Hub, regions[seed%len(regions)]).Cluster(fmt.Sprint("seed-", seed), "1.34")
		groups, config, addon := addRandomGroups(r, k, c), randomConfiguration(r), stuckCoreDNS(c)
		addon.Configuration = string(toJSON(t, config))
		samples = append(samples, sample{c.Name, addon.ARN, addon.Configuration + groups})
		k.addPod(c.Name, nil, config.pod(c.Name))
		config.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
		k.addPod(c.Name+"-tolerant", nil, config.pod(c.Name))
	}
	k.startScheduler()

	report, _ := scan(t, "--check", "addon-*")
	if len(report.Gaps) > 0 {
		t.Fatalf("%d gaps, the first: %+v", len(report.Gaps), report.Gaps[0])
	}
	ours, fixes := map[string][]string{}, map[string]string{}
	for _, s := range samples {
		for _, f := range report.Findings {
			if f.Resource != s.arn {
				continue
			}
			ours[s.name] = append(ours[s.name], verdictOf(f))
			if f.Check == tainted || f.Fix.ConfigurationValues != "" {
				fixes[s.name] = f.Fix.ConfigurationValues
				k.addPod(s.name+"-fixed", nil, fixedPod(t, f, s.name))
			}
		}
	}

	bound, counts := k.bound(), map[string]int{}
	for _, s := range samples {
		want := noNodes
		if bound[s.name] {
			want = schedulable
		} else if bound[s.name+"-tolerant"] {
			want = tainted
		}
		counts[want]++
		if !slices.Equal(ours[s.name], []string{want}) {
			t.Errorf("%s: we say %q, the scheduler %q\n%s", s.name, ours[s.name], want, s.described)
		}
		if fix, offered := fixes[s.name]; offered && (fix == "" || !bound[s.name+"-fixed"]) {
			t.Errorf("%s: the fix %q does not get the pod a node\n%s", s.name, fix, s.described)
		}
	}
	t.Logf("%d clusters, %d fixes tried, the scheduler's verdicts: %v", clusters, len(fixes), counts)
	for _, verdict := range []string{tainted, noNodes, schedulable} {
		if counts[verdict] < fewestOfAVerdict {
			t.Errorf("only %d clusters are %s", counts[verdict], verdict)
		}
	}
}
