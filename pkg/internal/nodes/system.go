package nodes

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

// OS is a node's operating system. It is empty when unknown, and then no claim may rest on it.
type OS string

// The operating systems that are told apart.
const (
	AL2          OS = "Amazon Linux 2"
	AL2023       OS = "AL2023"
	Bottlerocket OS = "Bottlerocket"
	Windows      OS = "Windows"
	Ubuntu       OS = "Ubuntu"
)

// Join returns the part of user data that this operating system acts on, or nil.
// For an unknown one it is whichever part is there.
func (os OS) Join(data userdata.Facts) *userdata.Join {
	switch os {
	case AL2, Ubuntu:
		return data.Script
	case AL2023:
		return data.NodeConfig
	case Bottlerocket:
		return data.Bottlerocket
	case Windows:
		return data.PowerShell
	}
	return cmp.Or(data.NodeConfig, data.Bottlerocket, data.Script, data.PowerShell)
}

// System is what a group's nodes run, as its AMI type says or else its image's name, owner and lineage.
type System struct {
	OS OS
	// Kubernetes is the kubelet's minor version, such as 1.34, where that is known.
	Kubernetes string
	// Official is set for a vendor's own EKS image. One that was built from it may hold anything more.
	Official bool

	// ChosenByEKS is set when the group names no image. EKS then chooses one by AMIType, of the version Release,
	// and merges its own bootstrap into the user data.
	ChosenByEKS bool
	AMIType     string
	Release     string

	// Image is the image that the group names, and Base the one, perhaps the same, whose name told the OS.
	Image *resource.Image
	Base  *resource.Image
}

// osOfTypePrefix gives the operating system of an AMI type, by its first word.
var osOfTypePrefix = map[string]OS{
	"AL2":          AL2,
	"AL2023":       AL2023,
	"BOTTLEROCKET": Bottlerocket,
	"WINDOWS":      Windows,
}

func osOfType(amiType string) OS {
	prefix, _, _ := strings.Cut(amiType, "_")
	return osOfTypePrefix[prefix]
}

func systemOfType(amiType string) System {
	return System{
		OS:          osOfType(amiType),
		Official:    true,
		ChosenByEKS: true,
		AMIType:     amiType,
	}
}

// architecture returns the value of the label kubernetes.io/arch, or "" if it is not known.
func (s System) architecture() string {
	switch {
	case strings.Contains(s.AMIType, "ARM_64"), s.Image != nil && s.Image.Architecture == "arm64":
		return "arm64"
	case s.ChosenByEKS, s.Image != nil:
		return "amd64"
	}
	return ""
}

// MinorsBehind returns by how many minor versions a kubelet trails a cluster. It is negative for one that is ahead.
func MinorsBehind(cluster, kubelet string) (behind int, known bool) {
	clusterMinor, clusterErr := strconv.Atoi(strings.TrimPrefix(cluster, "1."))
	kubeletMinor, kubeletErr := strconv.Atoi(strings.TrimPrefix(kubelet, "1."))
	if clusterErr != nil || kubeletErr != nil {
		return 0, false
	}
	return clusterMinor - kubeletMinor, true
}
