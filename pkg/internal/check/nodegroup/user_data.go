package nodegroup

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

// UserData finds user data with which a new node would not join its cluster.
var UserData = alsoPlanned(define("nodegroup-user-data", userData, nil), plannedUserData)

func userData(_ *check.Pass, g nodes.Group) (*verdict, error) {
	launch, err := g.Launch()
	if err != nil || g.Template == nil && g.Managed != nil {
		return nil, problem.UnlessNotFound(err)
	}
	system, systemErr := g.System()
	v, err := judgeUserData(g, system, launch.UserData)
	if v == nil {
		return nil, errors.Join(systemErr, err)
	}
	if issue := g.Issue("NodeCreationFailure"); issue != nil {
		v.severity, v.evidence = finding.Critical, append(v.evidence, quoted(issue)...)
	}
	if system.Image != nil {
		v.evidence = append(v.evidence, "Its image is "+describe(system.Image)+".")
	}
	v.fix, err = editTemplate(g, v.fix.Summary, "UserData")
	if system.OS == nodes.AL2023 && !g.Merged() {
		// What the script would have registered is what the NodeConfig must carry over.
		reg, _ := g.Registration() // its problems are those above
		if old := launch.UserData.Script; old != nil && launch.UserData.NodeConfig == nil {
			reg.Taints = slices.Concat(old.Taints, slices.DeleteFunc(reg.Taints, func(t taint.Taint) bool { return slices.Contains(old.Taints, t) }))
			maps.Copy(reg.Labels, old.Labels)
		}
		v.fix.UserData = nodeConfig(g.Cluster, reg.Labels, reg.Taints)
	}
	return v, errors.Join(systemErr, err)
}

func broken(cause, summary, advice string) *verdict {
	return &verdict{cause: cause, severity: finding.High, confidence: finding.Likely, summary: summary, fix: finding.Fix{Summary: advice}}
}

func starts(join *userdata.Join) bool { return join != nil && join.Starts }

// judgeUserData judges user data as a node of this group and system would meet it.
func judgeUserData(g nodes.Group, system nodes.System, data userdata.Facts) (*verdict, error) {
	if data.Unreadable != "" {
		return nil, &problem.Problem{Reason: finding.Unreadable, Detail: "the user data cannot be read: " + data.Unreadable}
	}
	var v *verdict
	if g.Merged() {
		v = judgeMerged(system.OS, data)
	} else {
		v = judgeOwnBootstrap(g, system, data)
	}
	if join := system.OS.Join(data); v == nil && starts(join) {
		v = judgeTarget(g, join)
	}
	return v, nil
}

// judgeMerged judges user data that EKS merges with its own, because the template names no image.
func judgeMerged(os nodes.OS, data userdata.Facts) *verdict {
	format := string(data.Format)
	if data.Gzip {
		format = "gzipped"
	}
	linux := os == nodes.AL2 || os == nodes.AL2023
	switch {
	case data.Format == "":
	case linux && (data.Format != userdata.FormatMIME || data.Gzip):
		return broken("not-mime", "has user data that is "+format+", but EKS merges only MIME multipart when the template names no image.",
			"Wrap the user data, uncompressed, in a MIME multipart message.")
	case os == nodes.Bottlerocket && data.Format != userdata.FormatTOML:
		return broken("wrong-os", "has user data that is "+format+", but Bottlerocket reads only TOML.", "Rewrite the user data as Bottlerocket settings.")
	case os == nodes.Windows && data.Format != userdata.FormatPowerShell && !data.Opaque:
		return broken("wrong-os", "has user data that is "+format+", but Windows runs only what is in <powershell> tags.", "Rewrite the user data as PowerShell.")
	case os == nodes.AL2 && starts(data.Script), os == nodes.Windows && starts(data.PowerShell):
		return broken("double-bootstrap", "calls the bootstrap script, which EKS calls again: the kubelet starts without the group's labels and taints.",
			"Remove the call: EKS makes its own when the template names no image.")
	case os == nodes.AL2023 && starts(data.Script):
		return strayBootstrap()
	}
	return nil
}

func strayBootstrap() *verdict {
	v := broken("wrong-os", "calls bootstrap.sh, which fails on AL2023. Its nodes should still join, but without what that call sets.",
		"Remove the call, and move its settings into a NodeConfig.")
	v.confidence = finding.Possible
	return v
}

// bootstraps says how each operating system is made to join.
var bootstraps = map[nodes.OS]string{
	nodes.AL2:          "a call of /etc/eks/bootstrap.sh",
	nodes.Ubuntu:       "a call of /etc/eks/bootstrap.sh",
	nodes.AL2023:       "a NodeConfig",
	nodes.Bottlerocket: "TOML with cluster-name, api-server and cluster-certificate under settings.kubernetes",
	nodes.Windows:      "a call of Start-EKSBootstrap.ps1",
}

// judgeOwnBootstrap judges user data that must join the cluster by itself, because the template names an image.
func judgeOwnBootstrap(g nodes.Group, system nodes.System, data userdata.Facts) *verdict {
	if system.Kubernetes == "" || data.RunsNodeadm { // not known to be an EKS image, or cannot tell
		return nil
	}
	os, join := system.OS, system.OS.Join(data)
	advice := "Give the user data " + bootstraps[os] + ", for cluster " + g.Cluster.Name + "."
	other := slices.IndexFunc(everyOS, func(o nodes.OS) bool { return starts(o.Join(data)) })
	var v *verdict
	switch {
	case starts(join) && os == nodes.AL2023 && len(join.Missing) > 0:
		return broken("incomplete-nodeconfig", "cannot join the cluster: its NodeConfig lacks "+strings.Join(join.Missing, ", ")+".", "Complete the NodeConfig.")
	case starts(join) && os == nodes.AL2023 && starts(data.Script):
		return strayBootstrap()
	case os == nodes.Bottlerocket && data.Format != "" && data.Format != userdata.FormatTOML:
		return broken("wrong-os", "cannot join the cluster: its user data is "+string(data.Format)+", but Bottlerocket reads only TOML.", advice)
	case starts(join) && (len(join.Missing) == 0 || data.Opaque), os == nodes.Ubuntu && starts(data.NodeConfig):
		return nil
	case starts(join):
		v = broken("no-bootstrap", "cannot join the cluster: its user data lacks "+strings.Join(join.Missing, ", ")+".", advice)
	case other >= 0 && (!data.Opaque || os == nodes.AL2023):
		return broken("wrong-os", "cannot join the cluster: its user data has "+bootstraps[everyOS[other]]+", but its image is "+string(os)+", which needs "+bootstraps[os]+".", advice)
	case os == nodes.AL2023 && data.NodeConfigIgnored != "":
		return broken("no-bootstrap", "cannot join the cluster: its NodeConfig is ignored, because "+data.NodeConfigIgnored+".", advice)
	case data.Opaque:
		return nil
	default:
		v = broken("no-bootstrap", "cannot join the cluster: its template names an image, so EKS adds nothing, and its user data lacks "+bootstraps[os]+".", advice)
	}
	if !system.Official { // a team's own image may join by itself, and an active group's nodes have done so
		if g.Managed != nil && g.Managed.Status == "ACTIVE" && g.Size() > 0 {
			return nil
		}
		v.confidence, v.evidence = finding.Possible, []string{"The image is not the vendor's own, and may join by itself."}
	}
	return v
}

var everyOS = []nodes.OS{nodes.AL2, nodes.AL2023, nodes.Bottlerocket, nodes.Windows}

// judgeTarget holds the cluster that user data names against the group's own.
func judgeTarget(g nodes.Group, join *userdata.Join) *verdict {
	if join.Cluster != "" && g.Cluster.Name != "" && join.Cluster != g.Cluster.Name {
		if _, alsoItsCluster := g.Tags()[resource.ClusterTagPrefix+join.Cluster]; alsoItsCluster && g.Self != nil {
			return nil
		}
		return broken("wrong-cluster", "has user data that joins cluster "+join.Cluster+" instead.", "Name cluster "+g.Cluster.Name+" in the user data, with its endpoint and certificate authority.")
	}
	current := userdata.Fingerprints(g.Cluster.CertificateAuthority)
	if len(join.Authorities) > 0 && len(current) > 0 && !slices.ContainsFunc(join.Authorities, func(a string) bool { return slices.Contains(current, a) }) {
		v := broken("stale-ca", "cannot join the cluster: its user data holds a certificate authority that is not the cluster's.", "Put the cluster's current certificate authority in the user data.")
		v.evidence = []string{"The user data trusts " + strings.Join(join.Authorities, ", ") + ", and the cluster has " + strings.Join(current, ", ") + " (SHA-256, first 8 bytes)."}
		return v
	}
	return nil
}
