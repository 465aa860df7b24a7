package inventory

// Source is a Terraform source, reduced to the attributes that checks use.
type Source struct {
	// Location is the path or S3 URL.
	Location string `json:"location"`
	// Ignored is set for an object under an S3 prefix that is plainly no Terraform file.
	Ignored bool `json:"ignored,omitempty"`
	// Problem says why the source could not be read.
	Problem   *Problem   `json:"problem,omitempty"`
	Resources []Resource `json:"resources,omitempty"`
}

// Resource is one instance of a Terraform resource.
type Resource struct {
	Address string   `json:"address"`
	ARN     string   `json:"arn"`
	Domain  string   `json:"domain"`
	Names   []string `json:"names"`
	// Keys lists the attributes that the provider wrote, which dates it.
	Keys []string `json:"keys"`
}
