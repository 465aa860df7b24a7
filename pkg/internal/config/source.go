package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Source is a Terraform source: a file, a root module's folder, or an S3 prefix.
type Source struct {
	Location string `hcl:"source"`
	// RoleARN is the role that reads the bucket, if the caller cannot.
	RoleARN string `hcl:"role_arn,optional"`
	// WorkspaceKeyPrefix is the S3 backend's setting of that name. Empty means that workspaces are not looked for.
	WorkspaceKeyPrefix *string   `hcl:"workspace_key_prefix,optional"`
	Range              hcl.Range `hcl:",def_range"`
}

// InS3 reports whether the source is an S3 prefix.
func (s Source) InS3() bool { return strings.HasPrefix(s.Location, "s3://") }

// Workspaces returns the folder of the bucket that holds the workspaces, or "" for none.
func (s Source) Workspaces() string {
	if s.WorkspaceKeyPrefix == nil {
		return "env:"
	}
	return strings.Trim(*s.WorkspaceKeyPrefix, "/")
}

var (
	s3Form      = regexp.MustCompile(`^s3://[\w.-]{3,255}(/|$)`)
	roleARNForm = regexp.MustCompile(`^(arn:[\w-]+:iam::\d{12}:role/.+)?$`)
)

// Validate checks the form of a source, whether it came from the file or from a flag.
func (s Source) Validate() error {
	switch {
	case s.Location == "":
		return errors.New("a Terraform source is empty: give a file, a folder or s3://bucket/prefix")
	case strings.Contains(s.Location, "://") && !s3Form.MatchString(s.Location):
		return fmt.Errorf("%q is not a file, a folder or s3://bucket/prefix", s.Location)
	}
	return wellFormed(roleARNForm, "a role's ARN", s.RoleARN)
}

// read checks the block, and takes a relative path from the folder of the file that holds it.
func (s *Source) read(configPath string) error {
	if err := s.Validate(); err != nil {
		return at(s.Range, err)
	}
	if !s.InS3() && !filepath.IsAbs(s.Location) {
		s.Location = filepath.Join(filepath.Dir(configPath), s.Location)
	}
	return nil
}
