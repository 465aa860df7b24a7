package doctor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
)

func diagnose(gaps ...finding.Gap) string {
	return Examination{Caller: "me", Partition: "aws", Config: &config.Config{}, Report: &finding.Report{Gaps: gaps}}.String()
}

func TestAdvice(t *testing.T) {
	const key = "arn:aws:kms:us-east-1:111111111111:key/ab-12"
	for _, tc := range []struct {
		call, detail, want string
		statement          bool
	}{
		{"kubernetes:ListPods", "kubernetes:ListPods: 403 Forbidden", "cluster-rbac.yaml", false},
		{"eks:ListClusters", "eks:ListClusters: AccessDenied: with an explicit deny in an identity-based policy", "No Allow overrides", false},
		{"s3:GetObject", "its state, s3://states/a: s3:GetObject: AccessDenied: no", `"arn:aws:s3:::states/*"`, true},
		{"s3:GetObject", "its state, s3://states/a: s3:GetObject: AccessDenied: not authorized to perform: kms:Decrypt on resource: " + key, `"` + key + `"`, true},
		{"", "a\x1b[2J\nb\u202ec", "a [2J b c", false},
	} {
		got := diagnose(finding.Gap{Source: "infra", Reason: finding.AccessDenied, Call: tc.call, Detail: tc.detail})
		if !strings.Contains(got, tc.want) || strings.Contains(got, `"Effect"`) != tc.statement {
			t.Errorf("%q: want %q and statement=%t in:\n%s", tc.detail, tc.want, tc.statement, got)
		}
	}
}

func TestManyAccountsReadAsOne(t *testing.T) {
	var gaps []finding.Gap
	for i := range 200 {
		account := fmt.Sprintf("%012d", i)
		gaps = append(gaps, finding.Gap{Account: account, Reason: finding.AccessDenied, Call: "eks:ListClusters", Detail: "eks:ListClusters: AccessDenied: " + account})
	}
	if got := diagnose(gaps...); strings.Count(got, "\n") > 25 || !strings.Contains(got, "and 180 more") {
		t.Error(got)
	}
}
