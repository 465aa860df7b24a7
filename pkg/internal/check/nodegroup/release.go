package nodegroup

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

const staleRelease = 180 * day

// ReleaseOutdated finds groups on an older release of an EKS image than the one that AWS recommends.
var ReleaseOutdated = define("nodegroup-release-outdated", func(p *check.Pass, g nodes.Group) (*verdict, error) {
	system, err := g.System()
	if !system.Official {
		return nil, err
	}
	var amiType, running string
	if g.Merged() {
		amiType, running = g.Managed.AMIType, g.Managed.ReleaseVersion
	} else {
		amiType, running = typeOfImage(system), system.Image.Name
	}
	recommended, err := recommendation(g.Region, amiType, system.Kubernetes)
	if recommended == "" || !older(running, recommended) {
		return nil, problem.UnlessNotFound(err)
	}
	v := &verdict{
		severity: finding.Low, confidence: finding.Confirmed, summary: "runs an older image release than AWS recommends.",
		evidence: []string{"It runs " + running + ". For Kubernetes " + system.Kubernetes + " the recommended release is " + recommended + "."},
	}
	released, dateErr := releaseDate(g, running)
	if age := p.Now.Sub(released); !released.IsZero() && age > staleRelease {
		v.severity, v.summary = finding.Medium, fmt.Sprintf("runs an image release that is %d days old.", age/day)
	}
	v.fix, err = newImage(g)
	return v, errors.Join(dateErr, err)
}, nil)

var (
	al2023Type       = regexp.MustCompile(`^AL2023_(x86_64|ARM_64)_(STANDARD|NVIDIA|NEURON)$`)
	bottlerocketType = regexp.MustCompile(`^BOTTLEROCKET_(x86_64|ARM_64)((?:_NVIDIA)?(?:_FIPS)?)$`)
	windowsType      = regexp.MustCompile(`^WINDOWS_(CORE|FULL)_(\d{4})_x86_64$`)
	al2Paths         = map[string]string{"AL2_x86_64": "amazon-linux-2", "AL2_x86_64_GPU": "amazon-linux-2-gpu", "AL2_ARM_64": "amazon-linux-2-arm64"}
	architectures    = map[string]string{"x86_64": "x86_64", "ARM_64": "arm64"}
)

// recommendedParameter names the SSM parameter with the recommendation for an AMI type. It is empty for an unknown type.
func recommendedParameter(amiType, kubernetes string) string {
	const eks = "/aws/service/eks/optimized-ami/%s/%s/recommended/release_version"
	if path, ok := al2Paths[amiType]; ok {
		return fmt.Sprintf(eks, kubernetes, path)
	}
	if m := al2023Type.FindStringSubmatch(amiType); m != nil {
		return fmt.Sprintf(eks, kubernetes, "amazon-linux-2023/"+architectures[m[1]]+"/"+strings.ToLower(m[2]))
	}
	if m := bottlerocketType.FindStringSubmatch(amiType); m != nil {
		variant := strings.ToLower(strings.ReplaceAll(m[2], "_", "-"))
		return "/aws/service/bottlerocket/aws-k8s-" + kubernetes + variant + "/" + architectures[m[1]] + "/latest/image_version"
	}
	if m := windowsType.FindStringSubmatch(amiType); m != nil {
		edition := m[1][:1] + strings.ToLower(m[1][1:])
		return "/aws/service/ami-windows-latest/Windows_Server-" + m[2] + "-English-" + edition + "-EKS_Optimized-" + kubernetes + "/image_id"
	}
	return ""
}

// recommendation returns the recommended release, or for Windows the name of the recommended image.
func recommendation(r inventory.Reader, amiType, kubernetes string) (string, error) {
	name := recommendedParameter(amiType, kubernetes)
	if name == "" {
		return "", nil
	}
	release, err := resource.Parameters.Get(r, name)
	if !strings.HasPrefix(release, "ami-") {
		return release, err
	}
	image, err := resource.Images.Get(r, release)
	if err != nil {
		return "", err
	}
	return image.Name, nil
}

var (
	al2023Name       = regexp.MustCompile(`^amazon-eks-node-al2023-(x86_64|arm64)-(standard|nvidia|neuron)`)
	al2Name          = regexp.MustCompile(`^amazon-eks-(gpu-|arm64-)?node-1`)
	bottlerocketName = regexp.MustCompile(`^bottlerocket-aws-k8s-[\d.]+((?:-nvidia)?(?:-fips)?)-(x86_64|aarch64)-`)
	windowsName      = regexp.MustCompile(`^Windows_Server-(\d{4})-English-(Core|Full)-`)
	typeSpelling     = strings.NewReplacer("X86_64", "x86_64", "ARM64", "ARM_64", "AARCH64", "ARM_64", "-", "_")
)

// typeOfImage returns the AMI type whose releases an official image belongs to, or "".
func typeOfImage(system nodes.System) string {
	name, amiType := system.Image.Name, ""
	if m := al2023Name.FindStringSubmatch(name); m != nil {
		amiType = "AL2023_" + m[1] + "_" + m[2]
	} else if m := al2Name.FindStringSubmatch(name); m != nil {
		amiType = map[string]string{"": "AL2_x86_64", "gpu-": "AL2_x86_64_GPU", "arm64-": "AL2_ARM_64"}[m[1]]
	} else if m := bottlerocketName.FindStringSubmatch(name); m != nil {
		amiType = "BOTTLEROCKET_" + m[2] + m[1]
	} else if m := windowsName.FindStringSubmatch(name); m != nil {
		amiType = "WINDOWS_" + m[2] + "_" + m[1] + "_x86_64"
	}
	return typeSpelling.Replace(strings.ToUpper(amiType))
}

var (
	dated               = regexp.MustCompile(`-v?(20\d\d)\.?(\d\d)\.?(\d\d)$`)
	bottlerocketRelease = regexp.MustCompile(`(?:^|-v)(\d+\.\d+\.\d+)-[0-9a-f]{8}$`)
)

// dateIn returns the date that ends a release or an image's name, or the zero time.
func dateIn(release string) time.Time {
	m := dated.FindStringSubmatch(release)
	if m == nil {
		return time.Time{}
	}
	date, _ := time.Parse("20060102", m[1]+m[2]+m[3])
	return date
}

// older reports whether a release is provably older than another. Different is not older: AWS has rolled back before.
func older(release, than string) bool {
	if a, b := dateIn(release), dateIn(than); !a.IsZero() && !b.IsZero() {
		return a.Before(b)
	}
	a, b := bottlerocketRelease.FindStringSubmatch(release), bottlerocketRelease.FindStringSubmatch(than)
	if a == nil || b == nil {
		return false
	}
	first, firstErr := version.NewVersion(a[1])
	second, secondErr := version.NewVersion(b[1])
	return firstErr == nil && secondErr == nil && first.LessThan(second)
}

// releaseDate falls back on the image's own date, since Bottlerocket's releases have none.
func releaseDate(g nodes.Group, release string) (time.Time, error) {
	if date := dateIn(release); !date.IsZero() {
		return date, nil
	}
	id, err := g.ImageID()
	system, imageErr := nodes.Identify(g.Region, id)
	if system.Image == nil {
		return time.Time{}, errors.Join(err, imageErr)
	}
	return system.Image.CreatedAt, nil
}
