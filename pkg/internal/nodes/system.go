package nodes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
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

// OSOfType returns the operating system of an EKS AMI type.
func OSOfType(amiType string) OS {
	family, _, _ := strings.Cut(amiType, "_")
	return map[string]OS{"AL2": AL2, "AL2023": AL2023, "BOTTLEROCKET": Bottlerocket, "WINDOWS": Windows}[family]
}

// Join returns the part of user data that this operating system acts on, or nil. For an unknown one it is whichever part is there.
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

// System is what an image's name, owner and lineage say of it.
type System struct {
	OS OS
	// Kubernetes is the kubelet's minor version, such as 1.34, where the name gives it.
	Kubernetes string
	// Official is set for a vendor's own EKS image. One that was built from it may hold anything more.
	Official bool
	// Image is the image asked about and Base the one, perhaps itself, whose name told the OS.
	Image, Base *resource.Image
}

// eksAccounts publish the EKS optimized Amazon Linux images: the first in most regions, the others in one each.
var eksAccounts = strings.Fields(`602401143452 877085696533 800184023465 533267051163 900889452093 296578399912 491585149902
	151610086707 333609536671 121268973566 761377655185 900612956339 590381155156 455263428931 066635153087 759879836304
	558608220178 730335286997 918309763551 961992271922 151742754352 013241004608`)

// families are tried in order. A name counts only with its vendor as the owner, since anyone can use it.
var families = []struct {
	os     OS
	name   *regexp.Regexp
	owners []string
}{
	{AL2023, regexp.MustCompile(`^amazon-eks-node-al2023-.*?-(1\.\d+)-v`), eksAccounts},
	{AL2, regexp.MustCompile(`^amazon-eks-(?:gpu-|arm64-)?node-(1\.\d+)-`), eksAccounts},
	{Bottlerocket, regexp.MustCompile(`^bottlerocket-aws-k8s-(1\.\d+)-`), nil},
	{Windows, regexp.MustCompile(`^Windows_Server-.*-EKS_Optimized-(1\.\d+)-`), []string{"801119661308"}},
	{Ubuntu, regexp.MustCompile(`^ubuntu-eks(?:-pro)?/k8s_(1\.\d+)/`), []string{"099720109477"}},
	// Plain Amazon Linux, on which a team has installed Kubernetes itself.
	{AL2, regexp.MustCompile(`^amzn2-ami-()`), nil},
	{AL2023, regexp.MustCompile(`^al2023-ami-()`), nil},
}

// homeBuilt is the name that AWS's own build scripts give an image, whoever runs them.
var homeBuilt = regexp.MustCompile(`^amazon-eks-al2023-(?:.*-)?node-(1\.\d+)-`)

// maxLineage is how many source images are followed.
const maxLineage = 5

// Identify tells an image's operating system. An image that is gone, or that nothing vouches for, has none.
func Identify(r inventory.Reader, imageID string) (System, error) {
	if !strings.HasPrefix(imageID, "ami-") {
		return System{}, nil
	}
	image, err := resource.Images.Get(r, imageID)
	for base, hops := image, 0; err == nil; hops++ {
		for _, family := range families {
			if match := family.name.FindStringSubmatch(base.Name); match != nil && (base.OwnerAlias == "amazon" || slices.Contains(family.owners, base.Owner)) {
				return System{family.os, match[1], base == image && match[1] != "", image, base}, nil
			}
		}
		if match := homeBuilt.FindStringSubmatch(base.Name); match != nil {
			return System{AL2023, match[1], false, image, base}, nil
		}
		switch {
		case strings.EqualFold(base.Platform, "windows"):
			return System{OS: Windows, Image: image, Base: base}, nil
		case base.SourceID == "" || hops == maxLineage:
			return System{Image: image}, nil
		case base.SourceRegion == "" || base.SourceRegion == r.Name:
			base, err = resource.Images.Get(r, base.SourceID)
		default:
			base, err = resource.SourceImages.Get(r, base.SourceRegion, base.SourceID)
		}
	}
	return System{Image: image}, problem.UnlessNotFound(err)
}
