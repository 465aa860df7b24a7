// Package integration tests the whole system, through its JSON and its environment, against an in-process AWS fake.
package integration

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/integration/internal/awsfake"
	"github.com/driftwatch/driftwatch/pkg/cli"
	"github.com/driftwatch/driftwatch/pkg/finding"
)

var update = flag.Bool("update", false, "rewrite generated files")

// secret is planted wherever a real estate holds one. It must reach no output.
const secret = "hunter2-planted"

const tooFewReplicas = "The add-on is unhealthy because it doesn't have the desired number of replicas."

// newAWS starts a fake and points this process at it.
func newAWS(t *testing.T) *awsfake.Fake {
	fake := awsfake.New(t)
	fake.Setenv(t)
	return fake
}

type outcome struct {
	status         int
	stdout, stderr string
}

// driftwatch runs the CLI.
func driftwatch(t *testing.T, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := cli.Main(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// scanned is a JSON report, with assertions on it.
type scanned struct {
	finding.Report
	outcome
	t *testing.T
}

func reportOf(t *testing.T, out outcome) scanned {
	t.Helper()
	s := scanned{outcome: out, t: t}
	if err := json.Unmarshal([]byte(out.stdout), &s.Report); err != nil {
		t.Fatalf("exit %d and no report: %s", out.status, out.stderr)
	}
	return s
}

// scanWithGaps scans and returns the report, whatever it holds.
func scanWithGaps(t *testing.T, args ...string) scanned {
	t.Helper()
	return reportOf(t, driftwatch(t, append([]string{"scan", "--format", "json"}, args...)...))
}

// scan scans, and fails the test if anything could not be looked at.
func scan(t *testing.T, args ...string) scanned {
	t.Helper()
	s := scanWithGaps(t, args...)
	if len(s.Gaps) > 0 {
		t.Fatalf("unexpected gaps: %+v", s.Gaps)
	}
	return s
}

// verdicts lists "check/cause severity confidence" for each finding on a resource or address, sorted.
func (s scanned) verdicts(subject string) []string {
	var verdicts []string
	for _, f := range s.Findings {
		if f.Resource == subject || f.Address == subject {
			verdicts = append(verdicts, strings.TrimSuffix(f.Check+"/"+f.Cause, "/")+" "+string(f.Severity)+" "+string(f.Confidence))
		}
	}
	slices.Sort(verdicts)
	return verdicts
}

// want asserts every verdict on a subject.
func (s scanned) want(subject string, verdicts ...string) {
	s.t.Helper()
	if got := s.verdicts(subject); !slices.Equal(got, slices.Sorted(slices.Values(verdicts))) {
		s.t.Errorf("%s:\n got %q\nwant %q", subject, got, verdicts)
	}
}

// one returns a check's finding on a subject, and asserts that it mentions each text.
func (s scanned) one(check, subject string, mentions ...string) finding.Finding {
	s.t.Helper()
	i := slices.IndexFunc(s.Findings, func(f finding.Finding) bool {
		return f.Check == check && (f.Resource == subject || f.Address == subject)
	})
	if i < 0 {
		s.t.Fatalf("no %s on %s, but %q", check, subject, s.verdicts(subject))
	}
	f := s.Findings[i]
	contains(s.t, strings.Join(append([]string{f.Summary, f.Fix.Summary, f.Fix.CLI, f.Fix.Terraform, f.Fix.ConfigurationValues, f.Fix.UserData}, f.Evidence...), "\n"), mentions...)
	return f
}

// gap asserts a gap with this reason whose detail holds a text.
func (s scanned) gap(reason finding.Reason, detail string) finding.Gap {
	s.t.Helper()
	i := slices.IndexFunc(s.Gaps, func(g finding.Gap) bool { return g.Reason == reason && strings.Contains(g.Detail, detail) })
	if i < 0 || s.status != 3 {
		s.t.Fatalf("exit %d, and want a %s gap about %q among %+v", s.status, reason, detail, s.Gaps)
	}
	return s.Gaps[i]
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

// tempFile writes a file in a new folder, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// onAL2 adds a node group with one problem that every scan reports.
func onAL2(r *awsfake.Region, cluster string) *awsfake.Nodegroup {
	return r.Cluster(cluster, "1.32").Nodegroup("old", awsfake.NodegroupOptions{AMIType: "AL2_x86_64"})
}
