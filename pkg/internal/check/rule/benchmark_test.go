package rule

import (
	"fmt"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// BenchmarkRules holds each of 10,000 instances to each of 20 rules, conversion included.
func BenchmarkRules(b *testing.B) {
	conditions := []string{
		`self.instance_type != "t2.micro"`,
		`!self.associate_public_ip_address`,
		`self.tags["team"] != ""`,
		`self.key_name == ""`,
		`self.metadata_options[0].http_tokens == "required"`,
		`self.root_block_device[0].encrypted`,
		`self.root_block_device[0].volume_size <= 500`,
		`instance_type(self.instance_type).current_generation`,
		`startswith(self.availability_zone, "us-")`,
		`alltrue([for d in self.ebs_block_device : d.encrypted])`,
	}
	text := ruleOn("unique", "aws_instance", `self.tags["Name"] != ""`) // which no two instances share
	for i := range 19 {
		text += ruleOn(fmt.Sprint("r", i), "aws_instance", conditions[i%len(conditions)])
	}
	checks, err := compile(text, nil)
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
			ID:         fmt.Sprint("i-", i),
			Type:       "m7i.large",
			Zone:       "us-east-1a",
			PublicIP:   i%100 == 0,
			Metadata:   &resource.Metadata{Tokens: "required"},
			RootDevice: "a",
			Volumes:    map[string]string{"a": volumes[2*i].ID, "b": volumes[2*i+1].ID},
			Tags:       map[string]string{"team": fmt.Sprint("team", i%200), "Name": fmt.Sprint("web", i)},
		}
	}
	for b.Loop() {
		region := regionWith(instances, volumes)
		resource.InstanceTypes.Put(region, "m7i.large", &resource.InstanceType{CurrentGeneration: true}, nil)
		for _, c := range checks {
			if r := run(c, region); r.Scanned[0].Checks[c.ID] != len(instances) {
				b.Fatalf("%s judged %d: %+v", c.ID, r.Scanned[0].Checks[c.ID], r.Gaps)
			}
		}
	}
}
