package inventory

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// FormatVersion is the version of a saved inventory. Raise it, and migrate in Load, when a field changes meaning.
const FormatVersion = 1

// Saved is the file that `scan --save` writes.
type Saved struct {
	FormatVersion int `json:"format_version"`
	// Unlisted holds what the listing of accounts and states could not see, and Skipped what it left out.
	Unlisted    []Unlisted        `json:"unlisted,omitempty"`
	Skipped     []finding.Skipped `json:"skipped,omitempty"`
	Inventories []*Inventory      `json:"inventories"`
}

// Unlisted is a listing that failed: of the Terraform source Source or, where that is empty, of the accounts.
type Unlisted struct {
	Source  string   `json:"source,omitempty"`
	Problem *Problem `json:"problem"`
}

// Write writes the file.
func (s Saved) Write(w io.Writer) error {
	s.FormatVersion = FormatVersion
	if s.Inventories == nil {
		s.Inventories = []*Inventory{}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(s)
}

// Load reads a saved inventory of this or any earlier release.
func Load(data []byte) (Saved, error) {
	var saved Saved
	err := json.Unmarshal(data, &saved)
	switch {
	case saved.FormatVersion > FormatVersion:
		return Saved{}, fmt.Errorf("its format version is %d and this release reads up to %d: upgrade driftwatch", saved.FormatVersion, FormatVersion)
	case err != nil:
		return Saved{}, fmt.Errorf("not a saved inventory: %w", err)
	case saved.FormatVersion == 0 || saved.Inventories == nil:
		return Saved{}, fmt.Errorf("not a saved inventory: write one with `driftwatch scan --save FILE`")
	}
	for _, inv := range saved.Inventories {
		if inv == nil || inv.Now.IsZero() || slices.Contains(inv.Regions, nil) {
			return Saved{}, fmt.Errorf("damaged: an entry of inventories is null or has no time")
		}
	}
	return saved, nil
}
