// Package module evaluates the folder of a root module without running Terraform. What it cannot know stays unknown.
package module

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

const (
	maxFileSize    = 10 << 20
	maxModuleDepth = 20
	maxModuleCalls = 10_000
	maxInstances   = 10_000
	// maxScopes bounds the module instances of a whole folder, as nested counts multiply.
	maxScopes = 100_000
	// maxChain bounds how many named values may wait on each other.
	maxChain = 1000
)

// ErrNoConfiguration is the error for a folder with no Terraform files.
var ErrNoConfiguration = &problem.Problem{Reason: finding.Unreadable, Detail: "the folder holds no .tf, .tf.json or .tofu file"}

// Root is a loaded root module with the modules that it calls.
type Root struct {
	dir, workspace string
	tree           *node
	backend        Backend
	inputs         hcl.Attributes
	locked         map[string]string
	installed      map[string]string
	configs        map[string]*config
	calls          int
}

// node is a module at one place in the tree of calls.
type node struct {
	*config
	dir string
	// children is keyed like blocks, and lacks the modules that are not installed.
	children map[string]*node
}

// Load reads a folder. Its errors are *problem.Problem.
func Load(dir string) (*Root, error) {
	r := &Root{dir: dir, configs: map[string]*config{}, installed: map[string]string{}}
	for _, step := range []func() error{r.readModules, r.readInputs, r.readLock, r.readWorkspace, r.readBackend} {
		if err := step(); errors.Is(err, ErrNoConfiguration) {
			return nil, ErrNoConfiguration
		} else if err != nil {
			return nil, &problem.Problem{Reason: finding.Unreadable, Detail: err.Error()}
		}
	}
	return r, nil
}

// Mentions reports whether any module has a resource or data block of a type.
func (r *Root) Mentions(resourceType string) bool {
	for _, c := range r.configs {
		if c.declares("resource", resourceType) || c.declares("data", resourceType) {
			return true
		}
	}
	return false
}

func (c *config) declares(kind, resourceType string) bool {
	for _, b := range c.blocks {
		if b.kind == kind && b.labels[0] == resourceType {
			return true
		}
	}
	return false
}

func (r *Root) readModules() (err error) {
	var manifest struct{ Modules []struct{ Key, Dir string } }
	if err := readJSON(filepath.Join(r.dir, ".terraform", "modules", "modules.json"), &manifest); err != nil {
		return err
	}
	for _, m := range manifest.Modules {
		r.installed[m.Key] = strings.ReplaceAll(m.Dir, `\`, "/")
	}
	r.tree, err = r.readNode(filepath.Clean(r.dir), nil)
	return err
}

func (r *Root) readNode(dir string, callers []string) (*node, error) {
	if r.configs[dir] == nil {
		c, err := readConfig(dir)
		if err != nil {
			return nil, err
		}
		r.configs[dir] = c
	}
	n := &node{config: r.configs[dir], dir: dir, children: map[string]*node{}}
	for _, name := range n.ofKind("module") {
		call := n.blocks[name]
		if len(callers) == maxModuleDepth {
			return nil, errors.New(at(call.where, fmt.Sprintf("modules nest deeper than the limit of %d levels", maxModuleDepth)))
		}
		if r.calls++; r.calls > maxModuleCalls {
			return nil, errors.New(at(call.where, fmt.Sprintf("more module calls than the limit of %d", maxModuleCalls)))
		}
		key := slices.Concat(callers, call.labels)
		childDir := r.installed[strings.Join(key, ".")]
		switch source := strings.ReplaceAll(constantText(call.arguments["source"]), `\`, "/"); {
		case strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../"):
			childDir = filepath.Join(dir, source)
		case childDir == "":
			continue
		default:
			childDir = r.resolve(childDir)
		}
		child, err := r.readNode(childDir, key)
		if err == nil {
			n.children[name] = child
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, ErrNoConfiguration) {
			return nil, err
		}
	}
	return n, nil
}

func (r *Root) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.dir, name)
}

// readInputs reads the files that Terraform loads unasked. A later one wins.
func (r *Root) readInputs() error {
	names, err := fileNames(r.dir)
	if err != nil {
		return err
	}
	var plain, automatic []string
	for _, name := range names {
		if native := strings.TrimSuffix(name, ".json"); native == "terraform.tfvars" {
			plain = append(plain, name)
		} else if strings.HasSuffix(native, ".auto.tfvars") && !strings.HasPrefix(name, "._") { // macOS's metadata twins
			automatic = append(automatic, name)
		}
	}
	r.inputs = hcl.Attributes{}
	for _, name := range append(plain, automatic...) {
		body, err := parseFile(filepath.Join(r.dir, name))
		if err != nil {
			return err
		}
		values, diags := body.JustAttributes()
		if diags.HasErrors() {
			return firstError(diags)
		}
		maps.Copy(r.inputs, values)
	}
	return nil
}

func (r *Root) readLock() error {
	body, err := parseFile(filepath.Join(r.dir, ".terraform.lock.hcl"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	content, _, diags := body.PartialContent(schema(nil, header("provider", "address")))
	for _, provider := range content.Blocks {
		_, name, _ := strings.Cut(provider.Labels[0], "/")
		arguments, _ := provider.Body.JustAttributes()
		if version := constantText(arguments["version"]); version != "" && (name == "hashicorp/aws" || name == "hashicorp/kubernetes") {
			if r.locked == nil {
				r.locked = map[string]string{}
			}
			r.locked[path.Base(name)] = version
		}
	}
	return firstError(diags)
}
