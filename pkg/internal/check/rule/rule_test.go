package rule

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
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
	r := inv.AddRegion(inventory.Place{Partition: "aws", Account: "1", Name: "r"})
	resource.ClusterNames.Put(r, inventory.All, []string{"good", "bad"}, nil)
	resource.Clusters.Put(r, "good", &resource.Cluster{ARN: "good", Version: "1.35", Logs: []string{"audit"}}, nil)
	resource.Clusters.Put(r, "bad", &resource.Cluster{ARN: "bad", Version: "1.28", Logs: []string{"api"}, PublicAccess: true}, nil)
	resource.ClusterVersions.Put(r, inventory.All, []resource.ClusterVersion{{Version: "1.35", Status: "STANDARD_SUPPORT"}, {Version: "1.28", Status: "UNSUPPORTED"}}, nil)
	resource.Certificates.Put(r, inventory.All, []resource.Certificate{{ARN: "good", KeyAlgorithm: "EC_prime256v1"}, {ARN: "bad", KeyAlgorithm: "RSA_1024"}}, nil)
	template := func(id, tokens string, safe bool) resource.Template {
		return resource.Template{Latest: &resource.TemplateVersion{
			ID: id, Metadata: &resource.Metadata{Tokens: tokens}, Interfaces: []resource.Interface{{PublicIP: new(!safe)}}, Disks: []resource.Disk{{EBS: true, Encrypted: &safe}},
		}}
	}
	resource.Templates.Put(r, inventory.All, []resource.Template{template("good", "required", true), template("bad", "optional", false)}, nil)

	pack, err := Pack()
	if err != nil || len(pack) != 7 {
		t.Fatal(len(pack), err)
	}
	for _, c := range pack {
		var p result.Result
		check.Run(c, inv, r).AddTo(&p, nil)
		if p.Scanned[0].Checks[c.ID] != 2 || len(p.Findings) != 1 || !strings.HasSuffix(p.Findings[0].Resource, "bad") {
			t.Errorf("%s: judged %v, found %+v, gaps %+v", c.ID, p.Scanned, p.Findings, p.Gaps)
		}
	}
}

// A verdict is reused only for a resource that is alike in all that the rule reads.
func TestUnlikeResourcesGetTheirOwnVerdicts(t *testing.T) {
	inv := &inventory.Inventory{}
	r := inv.AddRegion(inventory.Place{Partition: "aws", Account: "1", Name: "r"})
	resource.Instances.Put(r, inventory.All, []resource.Instance{
		{ID: "good", Volumes: map[string]string{"a": "sealed"}, Tags: map[string]string{"k": ""}},
		{ID: "bad", Volumes: map[string]string{"a": "sealed", "b": "clear"}, Tags: map[string]string{"j": ""}},
	}, nil)
	resource.Volumes.Put(r, inventory.All, []resource.Volume{{ID: "sealed", Encrypted: true}, {ID: "clear"}}, nil)
	for _, condition := range []string{
		"alltrue([for d in self.ebs_block_device : d.encrypted])", "length([for d in self.ebs_block_device : 1]) == 1", "alltrue(self.ebs_block_device[*].encrypted)",
		`alltrue([for d in self.ebs_block_device : lookup(d, "encrypted", false)])`, "!can(self.ebs_block_device[1].encrypted)",
		`can(self.tags["k"])`, `[for k, v in self.tags : k] == ["k"]`, `self[lower("ID")] == "good"`,
	} {
		checks, err := compile(ruleOn("a", "aws_instance", condition))
		if err != nil {
			t.Fatal(err)
		}
		var p result.Result
		check.Run(checks[0], inv, r).AddTo(&p, nil)
		if len(p.Findings) != 1 || !strings.HasSuffix(p.Findings[0].Resource, "bad") {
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
	instances := make([]resource.Instance, 10_000)
	volumes := make([]resource.Volume, 2*len(instances))
	for i := range volumes {
		volumes[i] = resource.Volume{ID: fmt.Sprint("v", i), Encrypted: i%97 > 0, Size: 8 + i%500}
	}
	for i := range instances {
		instances[i] = resource.Instance{
			ID: fmt.Sprint("i-", i), Type: "m7i.large", Zone: "us-east-1a", PublicIP: i%100 == 0, Metadata: &resource.Metadata{Tokens: "required"},
			RootDevice: "a", Volumes: map[string]string{"a": volumes[2*i].ID, "b": volumes[2*i+1].ID},
			Tags: map[string]string{"team": fmt.Sprint("team", i%200), "Name": fmt.Sprint("web", i)},
		}
	}
	for b.Loop() {
		inv := &inventory.Inventory{}
		r := inv.AddRegion(inventory.Place{Partition: "aws", Account: "1", Name: "r"})
		resource.Instances.Put(r, inventory.All, instances, nil)
		resource.Volumes.Put(r, inventory.All, volumes, nil)
		resource.InstanceTypes.Put(r, "m7i.large", &resource.InstanceType{CurrentGeneration: true}, nil)
		for _, c := range checks {
			var p result.Result
			check.Run(c, inv, r).AddTo(&p, nil)
			if p.Scanned[0].Checks[c.ID] != len(instances) {
				b.Fatalf("%s judged %d: %+v", c.ID, p.Scanned[0].Checks[c.ID], p.Gaps[0].Detail)
			}
		}
	}
}
