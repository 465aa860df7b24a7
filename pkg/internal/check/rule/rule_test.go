package rule

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

func compile(text string) ([]*check.Check, error) {
	cfg, err := config.Parse([]byte(text), "r.hcl")
	if err != nil {
		return nil, err
	}
	return Compile(cfg)
}

func ruleOn(name, resource, condition string) string {
	return fmt.Sprintf("rule %q {\n resource = %q\n postcondition {\n  condition = %s\n  error_message = \"No.\"\n }\n}\n", name, resource, condition)
}

func TestMistakesAreRefusedWithALineAndASuggestion(t *testing.T) {
	on := func(condition string) string { return ruleOn("a", "aws_instance", condition) }
	for text, want := range map[string]string{
		ruleOn("a", "aws_instancc", "true"):                                    `r.hcl:1: rules cannot name "aws_instancc". Did you mean "aws_instance"?`,
		on(`self.instance_typ == ""`):                                          `r.hcl:4: Unsupported attribute: This object does not have an attribute named "instance_typ". Did you mean "instance_type"?`,
		on(`try(self.amii, "") == ""`):                                         `Did you mean "ami"?`,
		on("alltrue([for d in self.ebs_block_device : d.encrpted])"):           `Did you mean "encrypted"?`,
		on("instance_type(self.instance_type).free_tier_eligibl"):              `Did you mean "free_tier_eligible"?`,
		on("can(lengthh([]))"):                                                 `Did you mean "length"?`,
		on(`file("x") == ""`):                                                  `no function named "file"`,
		on("true") + on("true"):                                                "declared twice",
		"rule \"a\" {\n resource = \"aws_instance\"\n}":                        "at least one",
		"rule \"a\" {\n resource = \"aws_instance\"\n precondition {}\n}":      "condition",
		`variable "v" {}`:                                                      "set it with --var v=VALUE",
		"variable \"v\" {\n type = number\n default = \"x\"\n}":                "a number is required",
		"suppress {\n check = \"a\"\n reason = \"b\"\n until = 2099-03-31\n}":  "write a date in quotes",
		"suppress {\n reason = \"b\"\n until = \"2099-03-31\"\n}":              "would match everything",
		"accept_gap {\n chek = \"a\"\n reason = \"b\"\n until = \"2099\"\n}\n": `Did you mean "check"?`,
	} {
		if _, err := compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", text, err, want)
		}
	}
}

func TestEachPackRulePassesOneFixtureAndFailsTheOther(t *testing.T) {
	inv := &inventory.Inventory{Now: time.Unix(1e9, 0)}
	r := inv.Region("aws", "1", "r")
	r.ClusterNames.Put(inventory.All, []string{"good", "bad"}, nil)
	r.Clusters.Put("good", &inventory.Cluster{ARN: "good", Version: "1.35", Logs: []string{"audit"}}, nil)
	r.Clusters.Put("bad", &inventory.Cluster{ARN: "bad", Version: "1.28", Logs: []string{"api"}, PublicAccess: true}, nil)
	r.ClusterVersions.Put(inventory.All, []inventory.ClusterVersion{{Version: "1.35", Status: "STANDARD_SUPPORT"}, {Version: "1.28", Status: "UNSUPPORTED"}}, nil)
	r.Certificates.Put(inventory.All, []inventory.Certificate{{ARN: "good", KeyAlgorithm: "EC_prime256v1"}, {ARN: "bad", KeyAlgorithm: "RSA_1024"}}, nil)
	template := func(id, tokens string, safe bool) inventory.Template {
		return inventory.Template{Latest: &inventory.TemplateVersion{
			ID: id, Metadata: &inventory.Metadata{Tokens: tokens}, Interfaces: []inventory.Interface{{PublicIP: new(!safe)}}, Disks: []inventory.Disk{{EBS: true, Encrypted: &safe}},
		}}
	}
	r.Templates.Put(inventory.All, []inventory.Template{template("good", "required", true), template("bad", "optional", false)}, nil)

	pack, err := Pack()
	if err != nil || len(pack) != 7 {
		t.Fatal(len(pack), err)
	}
	for _, c := range pack {
		p := check.Run(c, inv, r)
		if len(p.Judged) != 2 || len(p.Findings) != 1 || !strings.HasSuffix(p.Findings[0].Resource, "bad") {
			t.Errorf("%s: judged %v, found %+v, gaps %+v", c.ID, p.Judged, p.Findings, p.Gaps)
		}
	}
}

// A verdict is reused only for a resource that is alike in all that the rule reads.
func TestUnlikeResourcesGetTheirOwnVerdicts(t *testing.T) {
	inv := &inventory.Inventory{}
	r := inv.Region("aws", "1", "r")
	r.Instances.Put(inventory.All, []inventory.Instance{
		{ID: "good", Volumes: map[string]string{"a": "sealed"}, Tags: map[string]string{"k": ""}},
		{ID: "bad", Volumes: map[string]string{"a": "sealed", "b": "clear"}, Tags: map[string]string{"j": ""}},
	}, nil)
	r.Volumes.Put(inventory.All, []inventory.Volume{{ID: "sealed", Encrypted: true}, {ID: "clear"}}, nil)
	for _, condition := range []string{
		"alltrue([for d in self.ebs_block_device : d.encrypted])", "length([for d in self.ebs_block_device : 1]) == 1", "alltrue(self.ebs_block_device[*].encrypted)",
		`alltrue([for d in self.ebs_block_device : lookup(d, "encrypted", false)])`, "!can(self.ebs_block_device[1].encrypted)",
		`can(self.tags["k"])`, `[for k, v in self.tags : k] == ["k"]`, `self[lower("ID")] == "good"`,
	} {
		checks, err := compile(ruleOn("a", "aws_instance", condition))
		if err != nil {
			t.Fatal(err)
		}
		if p := check.Run(checks[0], inv, r); len(p.Findings) != 1 || !strings.HasSuffix(p.Findings[0].Resource, "bad") {
			t.Errorf("%s: found %+v, gaps %+v", condition, p.Findings, p.Gaps)
		}
	}
}

// BenchmarkRules holds each of 10,000 instances to each of 20 rules, conversion included.
func BenchmarkRules(b *testing.B) {
	conditions := []string{
		`self.instance_type != "t2.micro"`, `!self.associate_public_ip_address`, `self.tags["team"] != ""`, `self.key_name == ""`,
		`self.metadata_options[0].http_tokens == "required"`, `self.root_block_device[0].encrypted`, `self.root_block_device[0].volume_size <= 500`,
		`instance_type(self.instance_type).current_generation`, `startswith(self.availability_zone, "us-")`,
		`alltrue([for d in self.ebs_block_device : d.encrypted])`,
	}
	text := ruleOn("unique", "aws_instance", `self.tags["Name"] != ""`) // which no two instances share
	for i := range 19 {
		text += ruleOn(fmt.Sprint("r", i), "aws_instance", conditions[i%len(conditions)])
	}
	checks, err := compile(text)
	if err != nil {
		b.Fatal(err)
	}
	instances := make([]inventory.Instance, 10_000)
	volumes := make([]inventory.Volume, 2*len(instances))
	for i := range volumes {
		volumes[i] = inventory.Volume{ID: fmt.Sprint("v", i), Encrypted: i%97 > 0, Size: 8 + i%500}
	}
	for i := range instances {
		instances[i] = inventory.Instance{
			ID: fmt.Sprint("i-", i), Type: "m7i.large", Zone: "us-east-1a", PublicIP: i%100 == 0, Metadata: &inventory.Metadata{Tokens: "required"},
			RootDevice: "a", Volumes: map[string]string{"a": volumes[2*i].ID, "b": volumes[2*i+1].ID},
			Tags: map[string]string{"team": fmt.Sprint("team", i%200), "Name": fmt.Sprint("web", i)},
		}
	}
	for b.Loop() {
		inv := &inventory.Inventory{}
		r := inv.Region("aws", "1", "r")
		r.Instances.Put(inventory.All, instances, nil)
		r.Volumes.Put(inventory.All, volumes, nil)
		r.InstanceTypes.Put("m7i.large", &inventory.InstanceType{CurrentGeneration: true}, nil)
		for _, c := range checks {
			if p := check.Run(c, inv, r); len(p.Judged) != len(instances) {
				b.Fatalf("%s judged %d: %+v", c.ID, len(p.Judged), p.Gaps[0].Problem)
			}
		}
	}
}
