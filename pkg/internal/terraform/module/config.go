package module

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// block is a top-level block with its overrides merged in.
type block struct {
	kind      string
	labels    []string
	where     hcl.Range
	arguments hcl.Attributes
	lifecycle hcl.Attributes
}

// config is the files of one module.
type config struct {
	// blocks is keyed as expressions name them: var.a, local.a, module.a, data.t.a, and also resource.t.a and output.a.
	blocks  map[string]*block
	backend *block
}

func (c *config) ofKind(kinds ...string) (names []string) {
	for name, b := range c.blocks {
		if slices.Contains(kinds, b.kind) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func schema(arguments []string, blocks ...hcl.BlockHeaderSchema) *hcl.BodySchema {
	s := &hcl.BodySchema{Blocks: blocks}
	for _, name := range arguments {
		s.Attributes = append(s.Attributes, hcl.AttributeSchema{Name: name})
	}
	return s
}

func header(kind string, labels ...string) hcl.BlockHeaderSchema {
	return hcl.BlockHeaderSchema{Type: kind, LabelNames: labels}
}

var (
	certificateArguments = []string{
		"domain_name", "subject_alternative_names", "validation_method", "key_algorithm", "certificate_authority_arn", "certificate_body",
	}
	fileSchema = schema(nil, header("terraform"), header("locals"), header("variable", "name"), header("output", "name"),
		header("module", "name"), header("resource", "type", "name"), header("data", "type", "name"))
	resourceSchema = schema(append([]string{"count", "for_each"}, certificateArguments...), header("lifecycle"))
	bodySchemas    = map[string]*hcl.BodySchema{
		"resource":  resourceSchema,
		"data":      resourceSchema,
		"variable":  schema([]string{"type", "default", "nullable", "sensitive", "ephemeral"}),
		"output":    schema([]string{"value", "sensitive"}),
		"lifecycle": schema([]string{"ignore_changes", "create_before_destroy", "prevent_destroy", "enabled"}),
		"terraform": schema(nil, header("backend", "type"), header("cloud")),
	}
)

func readConfig(dir string) (*config, error) {
	names, err := fileNames(dir)
	if err != nil {
		return nil, err
	}
	primary, overrides := configurationFiles(names)
	if len(primary)+len(overrides) == 0 {
		return nil, ErrNoConfiguration
	}
	c := &config{blocks: map[string]*block{}}
	for i, name := range slices.Concat(primary, overrides) {
		body, err := parseFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		content, _, diags := body.PartialContent(fileSchema)
		if diags.HasErrors() {
			return nil, firstError(diags)
		}
		for _, raw := range content.Blocks {
			if err := c.read(raw, i >= len(primary)); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

func (c *config) read(raw *hcl.Block, override bool) error {
	content, diags := contentOf(raw)
	if diags.HasErrors() {
		return firstError(diags)
	}
	switch raw.Type {
	case "terraform":
		for _, backend := range content.Blocks {
			c.backend = backendBlock(backend)
		}
		return nil
	case "locals":
		for _, name := range slices.Sorted(maps.Keys(content.Attributes)) {
			a := content.Attributes[name]
			if err := c.add(&block{kind: "local", labels: []string{name}, where: a.Range, arguments: hcl.Attributes{"value": a}}, override); err != nil {
				return err
			}
		}
		return nil
	}
	b := &block{kind: raw.Type, labels: raw.Labels, where: raw.DefRange, arguments: content.Attributes, lifecycle: hcl.Attributes{}}
	if b.kind == "variable" {
		b.kind = "var"
	}
	for _, lifecycle := range content.Blocks {
		settings, diags := contentOf(lifecycle)
		if diags.HasErrors() {
			return firstError(diags)
		}
		maps.Copy(b.lifecycle, settings.Attributes)
	}
	return c.add(b, override)
}

func contentOf(raw *hcl.Block) (*hcl.BodyContent, hcl.Diagnostics) {
	s, fixed := bodySchemas[raw.Type]
	if !fixed { // any name may be an argument; only a nested block is an error, and that is read next
		arguments, _ := raw.Body.JustAttributes()
		if raw.Type != "module" {
			return &hcl.BodyContent{Attributes: arguments}, nil
		}
		delete(arguments, "lifecycle")
		s = schema(slices.Collect(maps.Keys(arguments)), header("lifecycle"))
	}
	content, _, diags := raw.Body.PartialContent(s)
	return content, diags
}

func (c *config) add(b *block, override bool) error {
	name := b.kind
	for _, label := range b.labels {
		name += "." + label
	}
	switch base := c.blocks[name]; {
	case base == nil:
		c.blocks[name] = b
	case !override:
		return errors.New(at(b.where, name+" is declared twice"))
	default:
		maps.Copy(base.arguments, b.arguments)
		maps.Copy(base.lifecycle, b.lifecycle)
	}
	return nil
}

// constant returns an argument that needs no evaluation, and whether there is one of that type.
func constant(a *hcl.Attribute, t cty.Type) (cty.Value, bool) {
	if a == nil {
		return cty.NilVal, false
	}
	v, diags := a.Expr.Value(nil)
	if diags.HasErrors() {
		return cty.NilVal, false
	}
	v, err := convert.Convert(v, t)
	return v, err == nil && v.IsKnown() && !v.IsNull()
}

func constantIs(a *hcl.Attribute, want bool) bool {
	v, ok := constant(a, cty.Bool)
	return ok && v.True() == want
}

func constantText(a *hcl.Attribute) string {
	if v, ok := constant(a, cty.String); ok {
		return v.AsString()
	}
	return ""
}
