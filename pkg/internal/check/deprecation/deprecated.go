package deprecation

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// maxRepeatedImports is how many instances a block may have for each of them to carry the whole migration.
const maxRepeatedImports = 25

// DeprecatedType finds the kubernetes_* types that the provider has deprecated or removed.
var DeprecatedType = &check.Check{ID: "terraform-deprecated-type", Source: func(p *check.Pass, source *declared.Source) {
	p.GapUnevaluated("kubernetes_")
	var order []string
	blocks := map[string][]*declared.Resource{}
	for _, r := range source.Resources {
		if !strings.HasPrefix(r.Type, "kubernetes_") {
			continue
		}
		p.DoneWith(r, nil)
		leaving := r.Change != nil && r.Change.After == nil && !r.Data // the plan deletes or forgets it
		if _, deprecated := successorOf(r); deprecated && !leaving {
			block := rewriteAddress(r, "", false)
			if blocks[block] == nil {
				order = append(order, block)
			}
			blocks[block] = append(blocks[block], r)
		}
	}
	for _, block := range order {
		instances := blocks[block]
		f := judgeBlock(block, instances)
		for i, r := range instances {
			if i == 1 && len(instances) > maxRepeatedImports && f.Fix.Terraform != "" {
				f.Fix = finding.Fix{Summary: "Use the migration in the finding for " + instances[0].Address + ", which covers every instance."}
			}
			one := f
			one.Summary, one.Evidence = r.Address+f.Summary, slices.Clone(f.Evidence)
			p.ReportOn(r, check.LegacyFinding{Finding: one})
		}
	}
}}

func successorOf(r *declared.Resource) (successor, bool) {
	table := deprecatedResources
	if r.Data {
		table = deprecatedDataSources
	} else if r.State.Has(resource.HasMetrics) || r.Change != nil && r.Change.After.Has(resource.HasMetrics) {
		return metricsAutoscaler, true
	}
	next, deprecated := table[r.Type]
	return next, deprecated
}

// judgeBlock gives the finding that a block's instances share. Its summary continues an instance's address.
func judgeBlock(block string, instances []*declared.Resource) finding.Finding {
	first := instances[0]
	next, _ := successorOf(first)
	f := finding.Finding{
		Cause: "unversioned", Severity: finding.Low, Confidence: finding.Confirmed,
		Summary: " has a type that is deprecated from Kubernetes provider 3.0, and due for removal in 4.0.",
		Fix:     finding.Fix{Summary: "Change the type to " + next.name + ", here and in every reference."},
	}
	switch {
	case next.name == "":
		f.Cause, f.Severity, f.Summary = "removed-type", finding.High, " has a type that Kubernetes provider 3.0 removed."
		f.Fix.Summary = "It has no successor: use Pod Security Admission. Delete the block, and add this before you upgrade the provider."
	case next.goneAPI != "":
		f.Cause, f.Severity, f.Summary = "removed-api", finding.High, " has a type that calls "+next.goneAPI+"."
	}
	if next.note != "" {
		f.Evidence = []string{next.note}
	}
	if first.Data || !slices.ContainsFunc(instances, func(r *declared.Resource) bool { return r.State != nil }) {
		return f // there is no object to lose
	}
	if next.name != "" {
		f.Fix.Summary += " That alone destroys the object, and Terraform refuses to move it, so add these blocks to the root module in the same change."
	}
	if f.Fix.Terraform = migration(block, instances, next.name); f.Fix.Terraform == "" {
		f.Fix.Summary = "Forget each instance with `terraform state rm`, change the type, and import it again. No blocks are offered, since the state lacks an id or a proper address."
	}
	return f
}

// migration forgets a block and imports each of its instances. A removed block takes no keys and covers them all, so
// leaving out one import would make that object anew. It is empty if it cannot be whole.
func migration(block string, instances []*declared.Resource, newType string) string {
	parts := []string{snippet.HCL("removed {\nfrom = %s\n\nlifecycle {\ndestroy = false\n}\n}", block)}
	for _, r := range instances {
		if newType == "" || r.State == nil {
			continue
		}
		if r.State.Text("id") == "" {
			return ""
		}
		parts = append(parts, snippet.HCL("import {\nto = %s\nid = %s\n}", rewriteAddress(r, newType, true), snippet.Quote(r.State.Text("id"))))
	}
	if strings.HasPrefix(block, unparsable) {
		return ""
	}
	return strings.Join(parts, "\n\n")
}

const unparsable = "?"

// rewriteAddress writes an address from its parsed steps, so that nothing in it can be anything but an address.
func rewriteAddress(r *declared.Resource, newType string, withKeys bool) string {
	steps, diags := hclsyntax.ParseTraversalAbs([]byte(r.Address), "", hcl.InitialPos)
	if diags.HasErrors() || len(steps) < 2 {
		return unparsable + r.Address
	}
	if !withKeys {
		steps = slices.DeleteFunc(steps, func(step hcl.Traverser) bool { _, isKey := step.(hcl.TraverseIndex); return isKey })
	}
	if newType != "" {
		i := len(steps) - 2
		if _, keyed := steps[i+1].(hcl.TraverseIndex); keyed {
			i--
		}
		if i <= 0 {
			steps[0] = hcl.TraverseRoot{Name: newType}
		} else {
			steps[i] = hcl.TraverseAttr{Name: newType}
		}
	}
	return string(hclwrite.TokensForTraversal(steps).Bytes())
}
