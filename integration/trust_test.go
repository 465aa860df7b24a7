package integration

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/integration/internal/awsfake"
	"github.com/driftwatch/driftwatch/pkg/finding"
)

// alerting returns a function that scans with a ledger, and gives what that told.
func alerting(t *testing.T, fake *awsfake.Fake, args ...string) func(more ...string) finding.Message {
	args = append(args, "--ledger", filepath.Join(t.TempDir(), "ledger.json"), "--publish", fake.Home().Topic("findings").ARN)
	return func(more ...string) finding.Message {
		t.Helper()
		return toldBy(t, fake, func() { scanWithGaps(t, slices.Concat(args, more)...) })
	}
}

func noChange(t *testing.T, when string, told finding.Message) {
	t.Helper()
	if len(told.Opened)+len(told.Worsened)+len(told.Resolved) > 0 {
		t.Errorf("%s, this was told: %+v", when, told)
	}
}

func TestASkippedRegionResolvesNothing(t *testing.T) {
	fake := newAWS(t)
	group := onAL2(fake.Region(awsfake.Hub, "eu-west-1"), "prod")
	state := tempFile(t, "s.tfstate", stateOf(managed("aws_eks_node_group.old", object{"arn": group.ARN, "labels": object{"a": "b"}})))
	look := alerting(t, fake, "--terraform", state)
	if told := look(); len(told.Opened) != 2 {
		t.Fatalf("want the live finding and the drift, but told %+v", told)
	}
	noChange(t, "with the region left out", look("--region", "us-east-1"))
	fake.Fail(awsfake.Fault{Op: "*", How: awsfake.SCP, Region: "eu-west-1"})
	noChange(t, "with the region closed", look())
	fake.ClearFaults()
	noChange(t, "with the region back", look())
}

func TestNoDeniedCallOpensOrEndsAnything(t *testing.T) {
	fake := newAWS(t)
	demoEstate(fake)
	look := alerting(t, fake, "--org", "--terraform", "s3://example-states/")
	if told := look(); len(told.Opened) < 5 {
		t.Fatalf("told only %+v", told)
	}
	var operations []string
	for _, call := range fake.Calls() {
		if call.Op != "sts:GetCallerIdentity" && !strings.HasPrefix(call.Op, "sns:") && !slices.Contains(operations, call.Op) {
			operations = append(operations, call.Op)
		}
	}
	for _, op := range operations {
		fake.Fail(awsfake.Fault{Op: op, How: awsfake.Deny})
		noChange(t, "with "+op+" denied", look())
		fake.ClearFaults()
		noChange(t, "with "+op+" allowed again", look())
	}
}

func TestFreeTextOfAConfigurationReachesOnlyTheTerminalAndJSON(t *testing.T) {
	s := newSite(t, "1.35")
	s.tainted("app", dedicated)
	s.stuck("coredns", `{"corefile": "# `+secret+`"}`)
	for _, format := range []string{"markdown", "sarif", "junit", "html", "csv"} {
		out := driftwatch(t, "scan", "--format", format)
		contains(t, out.stdout, blocked)
		lacks(t, out.stdout, secret)
	}
	contains(t, driftwatch(t, "scan", "--details").stdout, secret)

	ledger := filepath.Join(t.TempDir(), "ledger.json")
	contains(t, scan(t, "--ledger", ledger, "--publish", s.region.Topic("from-the-cli").ARN).stdout, secret)
	kept := readFile(t, ledger) + deploy(t, s.fake, "").run("schedule")
	for _, published := range s.fake.Published() {
		kept += published.Message
	}
	for _, report := range s.fake.Objects("runs") {
		kept += string(report.Body)
	}
	contains(t, kept, blocked)
	lacks(t, kept, secret)
}

func TestANumberThatTerraformMarksSensitiveIsInNoAlertOrFile(t *testing.T) {
	const pin = "73914628"
	s := newSite(t, "1.35")
	s.tainted("app", dedicated)
	dns := s.stuck("coredns", `{"replicaCount": `+pin+`}`)
	resource := managed("aws_eks_addon.dns", object{"arn": dns.ARN, "configuration_values": `{"replicaCount": ` + pin + `1}`})
	resource["instances"].([]object)[0]["sensitive_attributes"] = [][]object{{{"type": "get_attr", "value": "configuration_values"}}}
	saved := filepath.Join(t.TempDir(), "inventory.json")

	out := driftwatch(t, "scan", "--terraform", tempFile(t, "s.tfstate", stateOf(resource)),
		"--format", "markdown", "--save", saved, "--publish", s.region.Topic("findings").ARN)
	contains(t, out.stdout, blocked, "configuration_values.replicaCount")
	shared := out.stdout + readFile(t, saved)
	for _, published := range s.fake.Published() {
		shared += published.Message
	}
	lacks(t, shared, pin)
}

func TestASensitiveValueIsComparedButNeitherShownNorSaved(t *testing.T) {
	fake := newAWS(t)
	group := onAL2(fake.Home(), "prod")
	group.Tags = awsfake.Tags{"token": "another"}
	state := tempFile(t, "s.tfstate", `{"version": 4, "terraform_version": "1.9.0", "resources": [
		{"mode": "managed", "type": "aws_eks_node_group", "name": "old", "instances": [{
			"attributes": {"arn": "`+group.ARN+`", "tags": {"token": "`+secret+`"}, "tags_all": {"token": "`+secret+`"}},
			"sensitive_attributes": [[{"type": "get_attr", "value": "tags"}]]}]}]}`)
	saved := filepath.Join(t.TempDir(), "inventory.json")
	live := scan(t, "--terraform", state, "--check", "terraform-drift", "--save", saved)
	live.one("terraform-drift", "aws_eks_node_group.old", "tags differs")
	lacks(t, live.stdout, secret, "token", "another")
	lacks(t, readFile(t, saved), secret)

	later := scan(t, "--from", saved, "--check", "terraform-drift")
	if len(later.Findings) > 0 {
		t.Errorf("a saved inventory has nothing to compare, but found %+v", later.Findings)
	}
	contains(t, later.stdout, "where it is sensitive: tags")
}
