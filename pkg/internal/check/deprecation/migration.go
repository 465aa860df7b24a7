package deprecation

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/fix"
)

// fix says how to migrate the block without losing its objects.
func (b *block) fix(source *declared.Source) fix.Fix {
	if b.successor.name == "" {
		return b.removalFix(source)
	}
	rename := "Change the type to " + b.successor.name + ", here and in every reference."
	if !b.mayHaveObjects(source) {
		return fix.Fix{Summary: rename}
	}
	// A plan that is not whole may leave out instances, and one that is forgotten but not imported is made anew.
	partialPlan := source.Kind == declared.Plan && source.Unlisted(typePrefix) != nil
	if source.NoState || partialPlan {
		return fix.Fix{
			Summary: rename + " If it has been applied, that alone destroys the object: " +
				"give driftwatch the state, and add the removed and import blocks that it then writes in the same change.",
		}
	}
	migration, whole := b.migration()
	if !whole {
		return fix.Fix{
			Summary: "Forget each instance with `terraform state rm`, change the type to " + b.successor.name +
				", and import it again. No blocks are offered, since the state lacks an id or a proper address.",
		}
	}
	return fix.Fix{
		Summary: rename + " That alone destroys the object, and Terraform refuses to move it, " +
			"so add these blocks to the root module in the same change.",
		Migration: migration,
	}
}

// removalFix is for a type with no successor. Its objects are only forgotten, which takes no ids.
func (b *block) removalFix(source *declared.Source) fix.Fix {
	const deleteBlock = "It has no successor: use Pod Security Admission. Delete the block"
	if !b.mayHaveObjects(source) {
		return fix.Fix{Summary: deleteBlock + "."}
	}
	address, valid := parseAddress(b.instances[0])
	if !valid {
		return fix.Fix{Summary: deleteBlock + ", and forget each instance with `terraform state rm` before you upgrade the provider."}
	}
	return fix.Fix{
		Summary:   deleteBlock + ", and add this before you upgrade the provider.",
		Migration: &fix.Migration{From: withoutKeys(address)},
	}
}

// mayHaveObjects reports whether changing the block could destroy something. A missing state may only be kept elsewhere.
func (b *block) mayHaveObjects(source *declared.Source) bool {
	if b.instances[0].Data {
		return false
	}
	return source.NoState || slices.ContainsFunc(b.instances, func(r *declared.Resource) bool { return r.State != nil })
}

// migration forgets the block and imports each instance that exists. It reports false if it cannot import them all.
func (b *block) migration() (*fix.Migration, bool) {
	migration := &fix.Migration{}
	for _, r := range b.instances {
		if r.State == nil {
			continue
		}
		address, valid := parseAddress(r)
		id := r.State.Text("id")
		if !valid || id == "" {
			return nil, false
		}
		migration.From = withoutKeys(address)
		migration.Imports = append(migration.Imports, fix.Import{
			To: withType(address, b.successor.name),
			ID: id,
		})
	}
	return migration, true
}

// parseAddress reads an address into steps, so that nothing from a state can reach a fix as anything but an address.
func parseAddress(r *declared.Resource) (hcl.Traversal, bool) {
	address, diagnostics := hclsyntax.ParseTraversalAbs([]byte(r.Address), "", hcl.InitialPos)
	hasTypeAndName := len(withoutKeys(address)) >= 2
	return address, !diagnostics.HasErrors() && hasTypeAndName
}

// blockAddress is the same for all instances of a block. An address that cannot be parsed is a block of its own.
func blockAddress(r *declared.Resource) string {
	address, valid := parseAddress(r)
	if !valid {
		return r.Address
	}
	return string(hclwrite.TokensForTraversal(withoutKeys(address)).Bytes())
}

func isKey(step hcl.Traverser) bool {
	_, isIndex := step.(hcl.TraverseIndex)
	return isIndex
}

// withoutKeys drops the instance keys of the resource and of its modules.
func withoutKeys(address hcl.Traversal) hcl.Traversal {
	return slices.DeleteFunc(slices.Clone(address), isKey)
}

// withType replaces the type, which is the step before the resource's name.
func withType(address hcl.Traversal, newType string) hcl.Traversal {
	name := len(address) - 1
	for isKey(address[name]) {
		name--
	}
	retyped := slices.Clone(address)
	if name == 1 {
		retyped[0] = hcl.TraverseRoot{Name: newType}
	} else {
		retyped[name-1] = hcl.TraverseAttr{Name: newType}
	}
	return retyped
}
