package userdata

import (
	"cmp"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// nodeConfig is the part of nodeadm's configuration that is read.
type nodeConfig struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Spec       struct {
		Cluster struct {
			Name                 string `json:"name"`
			APIServerEndpoint    string `json:"apiServerEndpoint"`
			CertificateAuthority string `json:"certificateAuthority"`
			CIDR                 string `json:"cidr"`
		} `json:"cluster"`
		Kubelet struct {
			Flags  []string `json:"flags"`
			Config struct {
				RegisterWithTaints []taint.Taint `json:"registerWithTaints"`
			} `json:"config"`
		} `json:"kubelet"`
	} `json:"spec"`
}

// nodeConfig merges one document into those before it, as nodeadm does: later values win, and flags add up.
func (r *reader) nodeConfig(text string) {
	defer r.leave()
	var next nodeConfig
	if !r.enter(text) {
		return
	}
	if yaml.Unmarshal([]byte(text), &next) != nil || next.Kind != "NodeConfig" || !strings.HasPrefix(next.APIVersion, "node.eks.aws/") {
		r.facts.NodeConfigIgnored = "it is not valid YAML with apiVersion node.eks.aws/v1alpha1 and kind NodeConfig"
		return
	}
	r.nodeadm.Kind = next.Kind
	cluster, kubelet, in := &r.nodeadm.Spec.Cluster, &r.nodeadm.Spec.Kubelet, next.Spec
	cluster.Name = cmp.Or(in.Cluster.Name, cluster.Name)
	cluster.APIServerEndpoint = cmp.Or(in.Cluster.APIServerEndpoint, cluster.APIServerEndpoint)
	cluster.CertificateAuthority = cmp.Or(in.Cluster.CertificateAuthority, cluster.CertificateAuthority)
	cluster.CIDR = cmp.Or(in.Cluster.CIDR, cluster.CIDR)
	kubelet.Flags = append(kubelet.Flags, in.Kubelet.Flags...)
	if in.Kubelet.Config.RegisterWithTaints != nil {
		kubelet.Config = in.Kubelet.Config
	}
}

func (r *reader) finishNodeConfig() {
	if r.nodeadm.Kind == "" {
		return
	}
	cluster, kubelet := r.nodeadm.Spec.Cluster, r.nodeadm.Spec.Kubelet
	join := &Join{Starts: true, Cluster: clusterName(cluster.Name), Authorities: Fingerprints(cluster.CertificateAuthority)}
	join.Missing = missing("spec.cluster.", "name", cluster.Name, "apiServerEndpoint", cluster.APIServerEndpoint,
		"certificateAuthority", cluster.CertificateAuthority, "cidr", cluster.CIDR)
	kubeletFlags(join, strings.Join(kubelet.Flags, " "))
	if join.Taints == nil { // the flag wins over the configuration file
		for _, taint := range kubelet.Config.RegisterWithTaints {
			addTaints(join, taint.String())
		}
	}
	r.facts.NodeConfig = join
}

// missing takes names and values in turn, and returns the names whose values are empty.
func missing(prefix string, namesAndValues ...string) []string {
	var names []string
	for i := 0; i < len(namesAndValues); i += 2 {
		if namesAndValues[i+1] == "" {
			names = append(names, prefix+namesAndValues[i])
		}
	}
	return names
}
