package nodes

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

const imagePrefix = "ami-"

// ResolveImage follows an SSM reference to an image id. A reference that leads to no image is returned as it is.
func ResolveImage(r inventory.Reader, imageID string) (string, error) {
	name, isReference := strings.CutPrefix(imageID, resource.SSMReference)
	if !isReference {
		return imageID, nil
	}
	id, err := resource.Parameters.Get(r, name)
	if errors.Is(err, problem.ErrNotFound) {
		return imageID, nil
	}
	return id, err
}

// ReadImage reads an image by what ResolveImage returned.
func ReadImage(r inventory.Reader, imageID string) (*resource.Image, error) {
	if !strings.HasPrefix(imageID, imagePrefix) {
		return nil, ErrImageUnavailable
	}
	image, err := resource.Images.Get(r, imageID)
	if errors.Is(err, problem.ErrNotFound) {
		return nil, ErrImageUnavailable
	}
	return image, err
}

// DescribeImage names an image inside a sentence.
func DescribeImage(image *resource.Image) string { return image.ID + " (" + image.Name + ")" }

// eksAccounts publish the EKS optimized Amazon Linux images: the first in most regions, the others in one each.
var eksAccounts = strings.Fields(`602401143452 877085696533 800184023465 533267051163 900889452093 296578399912 491585149902
	151610086707 333609536671 121268973566 761377655185 900612956339 590381155156 455263428931 066635153087 759879836304
	558608220178 730335286997 918309763551 961992271922 151742754352 013241004608`)

// imageFamily is a vendor's line of images. Anyone can use its names, so one counts only with the vendor as its owner.
type imageFamily struct {
	os OS
	// name's first group is the Kubernetes version, which is empty for an image with no kubelet.
	name *regexp.Regexp
	// owners are the vendor's accounts, besides those with the alias "amazon".
	owners []string
}

var imageFamilies = []imageFamily{
	{os: AL2023, name: regexp.MustCompile(`^amazon-eks-node-al2023-.*?-(1\.\d+)-v`), owners: eksAccounts},
	{os: AL2, name: regexp.MustCompile(`^amazon-eks-(?:gpu-|arm64-)?node-(1\.\d+)-`), owners: eksAccounts},
	{os: Bottlerocket, name: regexp.MustCompile(`^bottlerocket-aws-k8s-(1\.\d+)-`)},
	{os: Windows, name: regexp.MustCompile(`^Windows_Server-.*-EKS_Optimized-(1\.\d+)-`), owners: []string{"801119661308"}},
	{os: Ubuntu, name: regexp.MustCompile(`^ubuntu-eks(?:-pro)?/k8s_(1\.\d+)/`), owners: []string{"099720109477"}},
	// Plain Amazon Linux, on which a team has installed Kubernetes itself.
	{os: AL2, name: regexp.MustCompile(`^amzn2-ami-()`)},
	{os: AL2023, name: regexp.MustCompile(`^al2023-ami-()`)},
}

// homeBuiltName is the name that AWS's own build scripts give an image, whoever runs them.
var homeBuiltName = regexp.MustCompile(`^amazon-eks-al2023-(?:.*-)?node-(1\.\d+)-`)

// maxLineage is how many source images are followed.
const maxLineage = 5

// Identify tells what an image runs, from its name and owner or those of the images that it was built from.
func Identify(r inventory.Reader, imageID string) (System, error) {
	image, err := ReadImage(r, imageID)
	if err != nil {
		return System{}, err
	}
	base := image
	for hops := 0; ; hops++ {
		if system, recognized := recognize(base); recognized {
			system.Image = image
			system.Base = base
			system.Official = system.Official && base == image
			return system, nil
		}
		if base.SourceID == "" || hops == maxLineage {
			return System{Image: image}, ErrUnknownImage
		}
		source, err := readSourceImage(r, base)
		if errors.Is(err, problem.ErrNotFound) {
			// Unlike an unknown image, this one may have been recognized yesterday, and is no different today.
			err = problem.Skip("what image " + DescribeImage(image) + " runs is not known: its source " + base.SourceID + " is gone")
		}
		if err != nil {
			return System{Image: image}, err
		}
		base = source
	}
}

// recognize tells what one image runs, without regard to its lineage.
func recognize(image *resource.Image) (System, bool) {
	for _, family := range imageFamilies {
		match := family.name.FindStringSubmatch(image.Name)
		fromVendor := image.OwnerAlias == "amazon" || slices.Contains(family.owners, image.Owner)
		if match != nil && fromVendor {
			kubernetes := match[1]
			return System{OS: family.os, Kubernetes: kubernetes, Official: kubernetes != ""}, true
		}
	}
	if match := homeBuiltName.FindStringSubmatch(image.Name); match != nil {
		return System{OS: AL2023, Kubernetes: match[1]}, true
	}
	if strings.EqualFold(image.Platform, "windows") {
		return System{OS: Windows}, true
	}
	return System{}, false
}

func readSourceImage(r inventory.Reader, image *resource.Image) (*resource.Image, error) {
	if image.SourceRegion == "" || image.SourceRegion == r.Name {
		return resource.Images.Get(r, image.SourceID)
	}
	return resource.SourceImages.Get(r, image.SourceRegion, image.SourceID)
}

// identifyImageOf is the System of a group that names its image.
func identifyImageOf(g Launcher) (System, error) {
	id, idErr := g.ImageID()
	if id == "" {
		return System{}, idErr
	}
	system, err := Identify(g.About().Region, id)
	return system, errors.Join(idErr, err)
}
