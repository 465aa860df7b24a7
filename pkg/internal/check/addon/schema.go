package addon

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// maxSchemaDepth is how far below the root a workload's keys are looked for. It also ends recursive schemas.
const maxSchemaDepth = 5

// schema is the configuration schema of one add-on version.
type schema struct {
	root *jsonschema.Schema
	// sections lists, sorted, the dotted paths of the objects that take `tolerations`. The root is "".
	sections []string
}

// compiled memoises compile by the schema's text, which keeps checks pure: many clusters run the same version.
var compiled sync.Map // string to func() (*schema, error)

// loadSchema returns an add-on version's schema, or says why there is none to check against.
func loadSchema(r inventory.Reader, name, version string) (*schema, error) {
	if name == "" || version == "" {
		return nil, problem.Undecided("the add-on's version is not known until apply")
	}
	text, err := resource.AddonSchemas.Get(r, name, version)
	if errors.Is(err, problem.ErrNotFound) {
		return nil, problem.Undecided("EKS has no configuration schema for " + name + " " + version)
	}
	if err != nil {
		return nil, err
	}
	load, _ := compiled.LoadOrStore(text, sync.OnceValues(func() (*schema, error) { return compile(text) }))
	s, err := load.(func() (*schema, error))()
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return nil, problem.Undecided("the configuration schema of " + name + " " + version + " does not compile: " + reason)
	}
	return s, nil
}

func compile(text string) (*schema, error) {
	if strings.TrimSpace(text) == "" { // a version that takes no configuration
		text = `{"type": "object", "additionalProperties": false}`
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	const url = "urn:addon"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // a $ref reaches neither the network nor a file
	if err := compiler.AddResource(url, document); err != nil {
		return nil, err
	}
	root, err := compiler.Compile(url)
	if err != nil {
		return nil, err
	}
	s := &schema{root: root}
	s.findSections(root, "", maxSchemaDepth)
	slices.Sort(s.sections)
	return s, nil
}

func (s *schema) findSections(node *jsonschema.Schema, path string, depth int) {
	for name, child := range properties(node, maxSchemaDepth) {
		if name == "tolerations" {
			s.sections = append(s.sections, path)
		} else if depth > 0 {
			s.findSections(child, join(path, name), depth-1)
		}
	}
}

// properties returns the keys that a node declares, itself or through $ref and allOf.
func properties(node *jsonschema.Schema, hops int) map[string]*jsonschema.Schema {
	all := map[string]*jsonschema.Schema{}
	for _, other := range append(slices.Clip(node.AllOf), node.Ref) {
		if other != nil && hops > 0 {
			maps.Copy(all, properties(other, hops-1))
		}
	}
	maps.Copy(all, node.Properties)
	return all
}

// at returns the schema of the key at a dotted path, or nil if the schema does not declare it.
func (s *schema) at(path string) *jsonschema.Schema {
	node := s.root
	for key := range strings.SplitSeq(path, ".") {
		if node = properties(node, maxSchemaDepth)[key]; node == nil {
			return nil
		}
	}
	return node
}

// validate says where a document breaks the schema. It names keys and never values, which may be secrets.
func (s *schema) validate(document []byte) error {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
	if err != nil {
		return err
	}
	if failure, ok := errors.AsType[*jsonschema.ValidationError](s.root.Validate(value)); ok {
		return errors.New(strings.Join(slices.Compact(slices.Sorted(slices.Values(violations(failure)))), "; "))
	}
	return nil
}

func violations(failure *jsonschema.ValidationError) []string {
	var found []string
	for _, cause := range failure.Causes {
		found = append(found, violations(cause)...)
	}
	if found != nil {
		return found
	}
	path := strings.Join(failure.InstanceLocation, ".")
	switch k := failure.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		for _, key := range k.Properties {
			found = append(found, join(path, key)+notAKey)
		}
	case *kind.Required:
		for _, key := range k.Missing {
			found = append(found, join(path, key)+" is required")
		}
	default:
		found = append(found, path+" breaks the schema's "+strings.Join(k.KeywordPath(), "/")+" rule")
	}
	return found
}

// refuses reports whether the schema has no room for tolerations in a section.
func (s *schema) refuses(section string) bool {
	if slices.Contains(s.sections, section) {
		return false
	}
	// The schema may allow it without naming it, through patternProperties.
	probe, _ := json.Marshal(with(nil, join(section, "tolerations"), []any{}))
	err := s.validate(probe)
	return err != nil && strings.Contains(err.Error(), notAKey)
}

const notAKey = " is not a key of this version"
