package terraform

import (
	"bytes"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// stored is an instance as any form of state holds it, with its attributes not yet decoded.
type stored struct {
	Instance
	values                       json.RawMessage
	flat                         bool
	tainted, createBeforeDestroy bool
	// hide applies the sensitive markings.
	hide func(addonconfig.Document) error
}

func (d *document) keeps(resourceType string) bool { return d.keep != nil && d.keep(resourceType) }

func (d *document) needs(resourceType string, data bool) bool {
	return resource.Wanted(resourceType, data) || d.keeps(resourceType)
}

// load decodes an instance. The resource is nil where no check has a use for it, and the instance where keep has none.
func (d *document) load(s stored) (*declared.Resource, *Instance, error) {
	d.noteTagsAll(s.Type, s.values)
	if !d.needs(s.Type, s.Data) {
		return nil, nil, nil
	}
	values, err := decodeValues(s.values)
	if err != nil {
		return nil, nil, err
	}
	if s.flat {
		if values, err = expand(values); err != nil {
			return nil, nil, err
		}
	}
	if values == nil {
		values = addonconfig.Document{}
	}
	guarded := selfGuarded(values)
	if s.hide != nil {
		if err := s.hide(values); err != nil {
			return nil, nil, err
		}
	}
	var whole *Instance
	if d.keeps(s.Type) {
		whole = new(s.Instance)
		whole.Attributes = maps.Clone(values)
	}
	if !resource.Wanted(s.Type, s.Data) {
		return nil, whole, nil
	}
	maps.Copy(values, guarded)
	state := resource.Reduce(s.Type, declared.FromLegacy(values))
	if state == nil {
		return nil, whole, nil
	}
	return &declared.Resource{
		Address: s.address(), Type: s.Type, Data: s.Data, Tainted: s.tainted, CreateBeforeDestroy: s.createBeforeDestroy, State: state,
	}, whole, nil
}

func (d *document) add(s stored) error {
	resource, whole, err := d.load(s)
	if resource != nil {
		d.source.Resources = append(d.source.Resources, resource)
	}
	if whole != nil {
		d.instances = append(d.instances, *whole)
	}
	return err
}

// inModule runs read, which returns a module's address, and puts all that it added into that module.
func (d *document) inModule(read func() (string, error)) error {
	resources, instances := len(d.source.Resources), len(d.instances)
	module, err := read()
	if err != nil || module == "" {
		return err
	}
	for _, resource := range d.source.Resources[resources:] {
		resource.Address = module + "." + resource.Address
	}
	for i := instances; i < len(d.instances); i++ {
		d.instances[i].Module = module
	}
	return nil
}

func (d *document) noteTagsAll(resourceType string, values json.RawMessage) {
	if d.source.HasTagsAll || !strings.HasPrefix(resourceType, "aws_") || !bytes.Contains(values, []byte(`"tags_all`)) {
		return
	}
	var keys map[string]ignored
	if json.Unmarshal(values, &keys) == nil {
		_, nested := keys["tags_all"]
		_, flat := keys["tags_all.%"]
		d.source.HasTagsAll = nested || flat
	}
}

func decodeValues(raw json.RawMessage) (values addonconfig.Document, err error) {
	if len(raw) > 0 {
		err = newStream(bytes.NewReader(raw)).Decode(&values)
	}
	return values, err
}

// address is the instance's address within its module.
func (i Instance) address() string {
	address := i.Type + "." + i.Name
	if i.Data {
		address = "data." + address
	}
	switch key := i.Key.(type) {
	case int:
		return address + "[" + strconv.Itoa(key) + "]"
	case string:
		return address + "[" + string(hclwrite.TokensForValue(cty.StringVal(key)).Bytes()) + "]"
	}
	return address
}

// instanceKey decodes to nil, a string or an int.
type instanceKey struct{ value any }

func (k *instanceKey) UnmarshalJSON(raw []byte) (err error) {
	switch raw[0] {
	case 'n':
	case '"':
		err = json.Unmarshal(raw, &k.value)
	default:
		k.value, err = strconv.Atoi(string(raw))
	}
	return err
}
