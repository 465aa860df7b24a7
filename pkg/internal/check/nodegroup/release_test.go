package nodegroup

import (
	"testing"
)

func TestEachImageFindsItsRecommendation(t *testing.T) {
	const eks = "/aws/service/eks/optimized-ami/1.32/"
	for _, c := range []struct{ image, want string }{
		{"amazon-eks-node-al2023-arm64-nvidia-1.32-v20260101", eks + "amazon-linux-2023/arm64/nvidia/recommended/release_version"},
		{"amazon-eks-node-1.32-v20250101", eks + "amazon-linux-2/recommended/release_version"},
		{"amazon-eks-gpu-node-1.32-v20250101", eks + "amazon-linux-2-gpu/recommended/release_version"},
		{"amazon-eks-arm64-node-1.32-v20250101", eks + "amazon-linux-2-arm64/recommended/release_version"},
		{
			"bottlerocket-aws-k8s-1.32-nvidia-aarch64-v1.50.0-abcdef12",
			"/aws/service/bottlerocket/aws-k8s-1.32-nvidia/arm64/latest/image_version",
		},
		{
			"Windows_Server-2022-English-Full-EKS_Optimized-1.32-2026.11.12",
			"/aws/service/ami-windows-latest/Windows_Server-2022-English-Full-EKS_Optimized-1.32/image_id",
		},
		{"ubuntu-eks/k8s_1.32/images/x", ""},
	} {
		if got := recommendationParameter(typeOfImage(c.image), "1.32"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.image, got, c.want)
		}
	}
}

func TestCompareReleases(t *testing.T) {
	for _, c := range []struct{ older, newer string }{
		{"1.32.9-20250920", "1.32.10-20251002"},
		{"1.9.0-5d9ac849", "1.20.3-20250101"},
		{"1.32-2026.09.12", "Windows_Server-2022-1.32-2026.11.12"},
		{"bottlerocket-aws-k8s-1.32-x86_64-v1.49.0-abcdef12", "1.50.0-abcdef12"},
	} {
		forward, _ := compareReleases(c.older, c.newer)
		backward, _ := compareReleases(c.newer, c.older)
		if forward >= 0 || backward <= 0 {
			t.Errorf("%s should be older than %s, and not the reverse", c.older, c.newer)
		}
		if _, ordered := compareReleases("unknown", c.newer); ordered {
			t.Errorf("a release of no known form has an order against %s", c.newer)
		}
	}
}
