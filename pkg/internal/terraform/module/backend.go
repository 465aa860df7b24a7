package module

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

const defaultWorkspace = "default"

// Backend says where the selected workspace's state is. Type is "local" where the folder names no backend, and "cloud"
// for a cloud block. Bucket or Key is empty where an S3 backend is partial and not initialised.
type Backend struct {
	Type, Path, Bucket, Key, Region, RoleARN string
}

// Backend returns where the state is.
func (r *Root) Backend() Backend { return r.backend }

func backendBlock(raw *hcl.Block) *block {
	b := &block{kind: raw.Type, where: raw.DefRange}
	if len(raw.Labels) > 0 {
		b.kind = raw.Labels[0]
	}
	b.arguments, _ = raw.Body.JustAttributes() // it objects to nested blocks, but returns the arguments
	if body, ok := raw.Body.(*hclsyntax.Body); ok {
		for _, nested := range body.Blocks {
			if role := nested.Body.Attributes["role_arn"]; role != nil && nested.Type == "assume_role" {
				b.arguments["role_arn"] = role.AsHCLAttribute()
			}
		}
	}
	return b
}

func (r *Root) readWorkspace() error {
	text, err := readText(filepath.Join(r.dir, ".terraform", "environment"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	r.workspace = cmp.Or(strings.TrimSpace(string(text)), defaultWorkspace)
	return nil
}

func (r *Root) readBackend() error {
	b := cmp.Or(r.tree.backend, &block{kind: "local"})
	r.backend.Type = b.kind
	if b.kind != "local" && b.kind != "s3" {
		return nil
	}
	var saved struct {
		Backend struct {
			Type   string
			Config declared.Values
		}
	}
	if r.tree.backend != nil {
		if err := readJSON(filepath.Join(r.dir, ".terraform", "terraform.tfstate"), &saved); err != nil {
			return err
		}
	}
	initialised := &declared.Attributes{}
	if saved.Backend.Type == b.kind {
		initialised.Values = saved.Backend.Config
	}
	// What init saved wins, because -backend-config overrides the block.
	setting := func(name, fallback string) string {
		if text, ok := declared.AsText(initialised.Get(name)); ok {
			return text
		}
		if v, ok := constant(b.arguments[name], cty.String); ok {
			return v.AsString()
		}
		return fallback
	}
	if b.kind == "local" {
		state := cmp.Or(setting("path", ""), "terraform.tfstate")
		if r.workspace != defaultWorkspace {
			state = filepath.Join(cmp.Or(setting("workspace_dir", ""), "terraform.tfstate.d"), r.workspace, "terraform.tfstate")
		}
		r.backend.Path = r.resolve(state)
		return nil
	}
	r.backend.Bucket, r.backend.Key, r.backend.Region = setting("bucket", ""), setting("key", ""), setting("region", "")
	if r.workspace != defaultWorkspace && r.backend.Key != "" {
		r.backend.Key = path.Join(setting("workspace_key_prefix", "env:"), r.workspace, r.backend.Key)
	}
	declaredRole, _ := constant(b.arguments["assume_role"], cty.DynamicPseudoType)
	r.backend.RoleARN = cmp.Or(roleIn(initialised.Get("assume_role")), roleIn(declaredRole), setting("role_arn", ""))
	return nil
}

func roleIn(assumeRole cty.Value) string {
	settings, _ := declared.AsObject(assumeRole)
	return (&declared.Attributes{Values: settings}).Text("role_arn")
}
