// Package terraform reads Terraform and OpenTofu files, and keeps only the attributes that checks use.
package terraform

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/textfile"
)

// ErrNotTerraform is the error for a file that is plainly no state.
var ErrNotTerraform = &inventory.Problem{Reason: finding.Unreadable, Detail: "this is not a Terraform state"}

// Read reads the certificates of a version 4 state.
func Read(r io.Reader) (*inventory.Source, error) {
	text := bufio.NewReader(textfile.NewReader(r))
	if first, _ := text.Peek(1); string(first) != "{" {
		return nil, ErrNotTerraform
	}
	var state struct {
		Version   int
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []struct {
				Key        json.RawMessage `json:"index_key"`
				Attributes map[string]json.RawMessage
			}
		}
	}
	if json.NewDecoder(text).Decode(&state) != nil || state.Version != 4 {
		return nil, &inventory.Problem{Reason: finding.Unreadable, Detail: "this is not a whole, unencrypted state of version 4"}
	}
	source := &inventory.Source{}
	for _, block := range state.Resources {
		if block.Mode != "managed" || block.Type != "aws_acm_certificate" {
			continue
		}
		for _, instance := range block.Instances {
			resource := inventory.Resource{Address: block.Type + "." + block.Name, Keys: slices.Sorted(maps.Keys(instance.Attributes))}
			if block.Module != "" {
				resource.Address = block.Module + "." + resource.Address
			}
			if instance.Key != nil {
				resource.Address += fmt.Sprintf("[%s]", instance.Key)
			}
			_ = json.Unmarshal(instance.Attributes["arn"], &resource.ARN)
			_ = json.Unmarshal(instance.Attributes["domain_name"], &resource.Domain)
			_ = json.Unmarshal(instance.Attributes["subject_alternative_names"], &resource.Names)
			source.Resources = append(source.Resources, resource)
		}
	}
	return source, nil
}
