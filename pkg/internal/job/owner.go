package job

import (
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// Owner is where Terraform manages a resource.
type Owner struct {
	Source  string `json:"source"`
	Address string `json:"address"`
}

// Mark names the owner on a finding that does not name one yet.
func (o Owner) Mark(f *finding.Finding) {
	if f.Address != "" || o.Address == "" {
		return
	}
	f.Source, f.Address = o.Source, o.Address
	warning := "Terraform manages it as " + o.Address + ", so make the change there."
	if strings.HasPrefix(f.Fix.CLI, "aws ") || strings.HasPrefix(f.Fix.CLI, "driftwatch ") {
		warning = "Terraform manages it as " + o.Address + ": the next apply would undo a fix made with the CLI."
	}
	f.Evidence = slices.Concat([]string{warning}, f.Evidence)
}

// Attribute marks each finding whose resource any of the results' states manages.
func Attribute(results []Result) {
	owners := map[string]Owner{}
	for _, result := range results {
		for arn, address := range result.Managed {
			if other, taken := owners[arn]; !taken || result.Job.Source < other.Source { // the same, whichever job ended first
				owners[arn] = Owner{result.Job.Source, address}
			}
		}
	}
	for _, result := range results {
		for i := range result.Findings {
			f := &result.Findings[i].Finding
			owners[f.Resource].Mark(f)
		}
	}
}
