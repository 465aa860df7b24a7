package nodegroup

import (
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func TestEachImageFindsItsRecommendation(t *testing.T) {
	for name, want := range map[string]string{
		"amazon-eks-node-al2023-arm64-nvidia-1.32-v20260101":             "/aws/service/eks/optimized-ami/1.32/amazon-linux-2023/arm64/nvidia/recommended/release_version",
		"amazon-eks-gpu-node-1.32-v20250101":                             "/aws/service/eks/optimized-ami/1.32/amazon-linux-2-gpu/recommended/release_version",
		"bottlerocket-aws-k8s-1.32-nvidia-aarch64-v1.50.0-abcdef12":      "/aws/service/bottlerocket/aws-k8s-1.32-nvidia/arm64/latest/image_version",
		"Windows_Server-2022-English-Full-EKS_Optimized-1.32-2026.11.12": "/aws/service/ami-windows-latest/Windows_Server-2022-English-Full-EKS_Optimized-1.32/image_id",
		"ubuntu-eks/k8s_1.32/images/x":                                   "",
	} {
		if got := recommendedParameter(typeOfImage(nodes.System{Image: &resource.Image{Name: name}}), "1.32"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestOlder(t *testing.T) {
	for _, pair := range [][2]string{
		{"1.32.9-20250920", "1.32.10-20251002"}, {"1.9.0-5d9ac849", "1.20.3-20250101"}, {"1.32-2026.09.12", "Windows_Server-2022-1.32-2026.11.12"},
		{"bottlerocket-aws-k8s-1.32-x86_64-v1.49.0-abcdef12", "1.50.0-abcdef12"},
	} {
		if !older(pair[0], pair[1]) || older(pair[1], pair[0]) || older(pair[0], pair[0]) || older("unknown", pair[1]) {
			t.Errorf("%s should be older than %s, and not the reverse", pair[0], pair[1])
		}
	}
}
