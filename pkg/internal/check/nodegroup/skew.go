package nodegroup

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// maxSkew is how many minor versions Kubernetes lets a kubelet trail the API server.
const maxSkew = 3

// VersionSkew finds kubelets that are behind the control plane, or ahead of it.
var VersionSkew = define("nodegroup-version-skew", func(_ *check.Pass, g nodes.Group) (*verdict, error) {
	system, err := g.System()
	v, kubelet := &verdict{confidence: finding.Confirmed}, system.Kubernetes
	if !g.Merged() {
		v.confidence = finding.Likely // read from the image's name
	}
	if kubelet == "" && g.Managed != nil && err == nil {
		v.confidence, kubelet = finding.Possible, g.Managed.Version
		v.evidence = []string{"The image's name gives no version, so this is the one that EKS has on record."}
	}
	behind, known := minorsBehind(g.Cluster.Version, kubelet)
	if !known || behind == 0 {
		return nil, err
	}
	v.summary = "runs Kubernetes " + kubelet + " under a control plane on " + g.Cluster.Version
	switch {
	case behind < 0:
		v.cause, v.severity, v.summary = "ahead", finding.High, v.summary+", and a kubelet may never be the newer."
	case behind > maxSkew:
		v.cause, v.severity, v.summary = "behind", finding.High, v.summary+", further behind than Kubernetes supports."
	case behind == maxSkew:
		v.cause, v.severity, v.summary = "behind", finding.Medium, v.summary+", so the cluster cannot be upgraded before it is."
	default:
		v.cause, v.severity, v.summary = "behind", finding.Low, v.summary+"."
	}
	support, supportErr := supportOf(g.Region, kubelet)
	v.evidence = append(v.evidence, support...)
	var fixErr error
	v.fix, fixErr = levelWithCluster(g, system, behind)
	return v, errors.Join(err, supportErr, fixErr)
}, nil)

// minorsBehind is negative for a kubelet that is ahead.
func minorsBehind(cluster, kubelet string) (behind int, known bool) {
	a, aErr := strconv.Atoi(strings.TrimPrefix(cluster, "1."))
	b, bErr := strconv.Atoi(strings.TrimPrefix(kubelet, "1."))
	return a - b, aErr == nil && bErr == nil
}

func supportOf(r inventory.Reader, kubernetes string) ([]string, error) {
	versions, err := resource.ClusterVersions.Get(r)
	for _, v := range versions {
		if v.Version == kubernetes {
			status := strings.ToLower(strings.ReplaceAll(v.Status, "_", " "))
			return []string{fmt.Sprintf("EKS lists %s as: %s. Its extended support has the end date %s.", kubernetes, status, v.EndOfExtended.Format(time.DateOnly))}, nil
		}
	}
	return nil, err
}

func levelWithCluster(g nodes.Group, system nodes.System, behind int) (finding.Fix, error) {
	target := g.Cluster.Version
	switch {
	case system.OS == nodes.AL2:
		return replaceGroup(g)
	case !g.Merged():
		return editTemplate(g, "Set the image to one for Kubernetes "+target+".", "ImageId")
	case behind < 0:
		return finding.Fix{Summary: "Upgrade the cluster to " + system.Kubernetes + ": a managed group cannot go back."}, nil
	}
	return updateGroup(g, "Update the group to Kubernetes "+target+".", "Version", updateCommand(g, "--kubernetes-version", target)), nil
}
