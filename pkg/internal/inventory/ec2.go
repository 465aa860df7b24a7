package inventory

import "time"

// The names by which a launch template's versions can be asked for, besides their numbers.
const (
	DefaultVersion = "$Default"
	LatestVersion  = "$Latest"
)

// TemplateRef points at one version of a launch template.
type TemplateRef struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Version is a number, DefaultVersion or LatestVersion.
	Version string `json:"version"`
}

// TemplateVersion is one version of a launch template.
type TemplateVersion struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Number    int64  `json:"number"`
	CreatedBy string `json:"created_by,omitempty"`
	ImageID   string `json:"image_id,omitempty"`
}

// Image is an AMI.
type Image struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	State        string    `json:"state"`
	Owner        string    `json:"owner"`
	OwnerAlias   string    `json:"owner_alias,omitempty"`
	Public       bool      `json:"public,omitempty"`
	Architecture string    `json:"architecture,omitempty"`
	Platform     string    `json:"platform,omitempty"`
	CreatedAt    time.Time `json:"created_at,omitzero"`
	// DeprecatedAt may be in the future: every public image gets a date when it is made.
	DeprecatedAt time.Time `json:"deprecated_at,omitzero"`
	// SourceID and SourceRegion name the image that this one was built or copied from.
	SourceID     string `json:"source_id,omitempty"`
	SourceRegion string `json:"source_region,omitempty"`
}
