package resource

import (
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

var (
	// Images takes an image's id.
	Images = inventory.NewLookup[*Image]("images")
	// SourceImages takes a region and an image's id. It follows an image that was copied from another region.
	SourceImages = inventory.NewLookup[*Image]("source_images")
	// Parameters takes the name of an SSM parameter that holds an image's id or release.
	Parameters = inventory.NewLookup[string]("parameters")
)

// SSMReference is the prefix of an image id that names an SSM parameter.
const SSMReference = "resolve:ssm:"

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
