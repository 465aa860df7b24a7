package nodegroup

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	goversion "github.com/hashicorp/go-version"
)

// The forms of the AMI types that have a recommended release.
var (
	al2023Type       = regexp.MustCompile(`^AL2023_(x86_64|ARM_64)_(STANDARD|NVIDIA|NEURON)$`)
	bottlerocketType = regexp.MustCompile(`^BOTTLEROCKET_(x86_64|ARM_64)((?:_NVIDIA)?(?:_FIPS)?)$`)
	windowsType      = regexp.MustCompile(`^WINDOWS_(CORE|FULL)_(\d{4})_x86_64$`)
)

// How the names of SSM parameters spell an AMI type, or a part of one.
var (
	al2InParameter = map[string]string{
		"AL2_x86_64":     "amazon-linux-2",
		"AL2_x86_64_GPU": "amazon-linux-2-gpu",
		"AL2_ARM_64":     "amazon-linux-2-arm64",
	}
	architectureInParameter = map[string]string{"x86_64": "x86_64", "ARM_64": "arm64"}
	editionInParameter      = map[string]string{"CORE": "Core", "FULL": "Full"}
)

// recommendationParameter names the SSM parameter with the recommendation for an AMI type. It is empty for an unknown type.
func recommendationParameter(amiType, kubernetes string) string {
	const (
		amazonLinux  = "/aws/service/eks/optimized-ami/%s/%s/recommended/release_version"
		bottlerocket = "/aws/service/bottlerocket/aws-k8s-%s%s/%s/latest/image_version"
		windows      = "/aws/service/ami-windows-latest/Windows_Server-%s-English-%s-EKS_Optimized-%s/image_id"
	)
	if path, ok := al2InParameter[amiType]; ok {
		return fmt.Sprintf(amazonLinux, kubernetes, path)
	}
	if match := al2023Type.FindStringSubmatch(amiType); match != nil {
		path := "amazon-linux-2023/" + architectureInParameter[match[1]] + "/" + strings.ToLower(match[2])
		return fmt.Sprintf(amazonLinux, kubernetes, path)
	}
	if match := bottlerocketType.FindStringSubmatch(amiType); match != nil {
		variant := strings.ToLower(strings.ReplaceAll(match[2], "_", "-"))
		return fmt.Sprintf(bottlerocket, kubernetes, variant, architectureInParameter[match[1]])
	}
	if match := windowsType.FindStringSubmatch(amiType); match != nil {
		return fmt.Sprintf(windows, match[2], editionInParameter[match[1]], kubernetes)
	}
	return ""
}

// typesOfImages gives the AMI type of each form of an official image's name, as a template for Regexp.Expand.
var typesOfImages = []struct {
	name    *regexp.Regexp
	amiType string
}{
	{name: regexp.MustCompile(`^amazon-eks-node-al2023-(x86_64|arm64)-(standard|nvidia|neuron)`), amiType: "AL2023_${1}_${2}"},
	{name: regexp.MustCompile(`^amazon-eks-node-1`), amiType: "AL2_x86_64"},
	{name: regexp.MustCompile(`^amazon-eks-gpu-node-1`), amiType: "AL2_x86_64_GPU"},
	{name: regexp.MustCompile(`^amazon-eks-arm64-node-1`), amiType: "AL2_ARM_64"},
	{
		name:    regexp.MustCompile(`^bottlerocket-aws-k8s-[\d.]+((?:-nvidia)?(?:-fips)?)-(x86_64|aarch64)-`),
		amiType: "BOTTLEROCKET_${2}${1}",
	},
	{name: regexp.MustCompile(`^Windows_Server-(\d{4})-English-(Core|Full)-`), amiType: "WINDOWS_${2}_${1}_x86_64"},
}

// typeSpelling respells the parts of an image's name, in upper case, as AMI types have them.
var typeSpelling = strings.NewReplacer("X86_64", "x86_64", "ARM64", "ARM_64", "AARCH64", "ARM_64", "-", "_")

// typeOfImage returns the AMI type whose releases an official image belongs to, or "".
func typeOfImage(name string) string {
	for _, form := range typesOfImages {
		if match := form.name.FindStringSubmatchIndex(name); match != nil {
			amiType := form.name.ExpandString(nil, form.amiType, name, match)
			return typeSpelling.Replace(strings.ToUpper(string(amiType)))
		}
	}
	return ""
}

var (
	datedRelease        = regexp.MustCompile(`-v?(20\d\d)\.?(\d\d)\.?(\d\d)$`)
	bottlerocketRelease = regexp.MustCompile(`(?:^|-v)(\d+\.\d+\.\d+)-[0-9a-f]{8}$`)
)

// dateIn returns the date that ends a release or an image's name, or the zero time.
func dateIn(release string) time.Time {
	match := datedRelease.FindStringSubmatch(release)
	if match == nil {
		return time.Time{}
	}
	date, _ := time.Parse("20060102", match[1]+match[2]+match[3])
	return date
}

// bottlerocketVersionIn returns the version in a Bottlerocket release or image's name, or nil.
func bottlerocketVersionIn(release string) *goversion.Version {
	match := bottlerocketRelease.FindStringSubmatch(release)
	if match == nil {
		return nil
	}
	version, _ := goversion.NewVersion(match[1])
	return version
}

// compareReleases is negative if a is the older. ordered is false where the two have no dates or versions to go by.
func compareReleases(a, b string) (order int, ordered bool) {
	if a == b {
		return 0, true
	}
	if dateA, dateB := dateIn(a), dateIn(b); !dateA.IsZero() && !dateB.IsZero() {
		return dateA.Compare(dateB), true
	}
	if versionA, versionB := bottlerocketVersionIn(a), bottlerocketVersionIn(b); versionA != nil && versionB != nil {
		return versionA.Compare(versionB), true
	}
	return 0, false
}
