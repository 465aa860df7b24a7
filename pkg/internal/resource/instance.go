package resource

// Template is a launch template with its latest version.
type Template struct {
	Latest  *TemplateVersion  `json:"latest"`
	Default int64             `json:"default"`
	Tags    map[string]string `json:"tags,omitempty"`
}

// Instance is an EC2 instance that has not been terminated.
type Instance struct {
	ID             string    `json:"id"`
	Type           string    `json:"type"`
	Image          string    `json:"image"`
	State          string    `json:"state"`
	Zone           string    `json:"zone,omitempty"`
	Subnet         string    `json:"subnet,omitempty"`
	KeyName        string    `json:"key_name,omitempty"`
	PublicIP       bool      `json:"public_ip,omitempty"`
	SecurityGroups []string  `json:"security_groups,omitempty"`
	Metadata       *Metadata `json:"metadata,omitempty"`
	RootDevice     string    `json:"root_device,omitempty"`
	// Volumes gives the id of the volume on each device.
	Volumes map[string]string `json:"volumes,omitempty"`
	Tags    map[string]string `json:"tags,omitempty"`
}

// Volume is an EBS volume.
type Volume struct {
	ID        string            `json:"id"`
	Type      string            `json:"type"`
	Size      int               `json:"size"`
	Zone      string            `json:"zone,omitempty"`
	Encrypted bool              `json:"encrypted,omitempty"`
	KMSKey    string            `json:"kms_key,omitempty"`
	Tags      map[string]string `json:"tags,omitempty"`
}

// InstanceType is what EC2 says of an instance type.
type InstanceType struct {
	FreeTier          bool     `json:"free_tier,omitempty"`
	CurrentGeneration bool     `json:"current_generation,omitempty"`
	VCPUs             int      `json:"vcpus,omitempty"`
	MemoryMiB         int      `json:"memory_mib,omitempty"`
	Architectures     []string `json:"architectures,omitempty"`
}
