// Package inventory is the plain data that checks judge. It can be saved and judged again offline.
//
// An inventory starts empty. A check reads it through a Reader, which notes whatever is not there yet; collection
// fetches that, and the check runs again. So an absent entry always means "not collected", never "empty".
package inventory

import "time"

// Inventory is what one job saw: an account's regions, or one Terraform source and the live resources it names.
type Inventory struct {
	// Now is the clock of every check.
	Now         time.Time `json:"now"`
	Account     string    `json:"account,omitempty"`
	AccountName string    `json:"account_name,omitempty"`
	// Problem says why the account's regions could not be listed. Regions then holds those that were scanned anyway.
	Problem *Problem `json:"problem,omitempty"`
	// RegionsNamed is set when the user asked for these regions by name, which makes a closed one a gap.
	RegionsNamed bool `json:"regions_named,omitempty"`
	// NotEnabled lists regions that were asked for, but that the account has not opted in to.
	NotEnabled []string `json:"not_enabled,omitempty"`
	// HasTerraform is set when the run has at least one Terraform source.
	HasTerraform bool      `json:"has_terraform,omitempty"`
	Regions      []*Region `json:"regions,omitempty"`
	// Home is where a source's rules look facts up for a resource that does not exist yet.
	Home   *Region `json:"home,omitempty"`
	Source *Source `json:"source,omitempty"`
}

// Region returns a region's section, adding an empty one if there is none.
func (inv *Inventory) Region(partition, account, name string) *Region {
	for _, r := range inv.Regions {
		if r.Account == account && r.Name == name {
			return r
		}
	}
	r := &Region{Partition: partition, Account: account, Name: name}
	inv.Regions = append(inv.Regions, r)
	return r
}
