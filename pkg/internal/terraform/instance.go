package terraform

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// Instance is one resource instance of a state, with all its attributes. It must stay in memory, because a state does
// not mark every secret.
type Instance struct {
	// Module is the module instance's address, such as module.a["x"].module.b[0], or "" for the root.
	Module string
	Type   string
	Name   string
	Data   bool
	// Key is a string or a number. It is the zero value for a block with neither count nor for_each.
	Key cty.Value
	// Attributes has no marks: what is sensitive is unknown.
	Attributes declared.Values
}

// address is the instance's address within its module.
func (i Instance) address() string {
	address := i.Type + "." + i.Name
	if i.Data {
		address = "data." + address
	}
	if i.Key.IsNull() {
		return address
	}
	return address + "[" + string(hclwrite.TokensForValue(i.Key).Bytes()) + "]"
}

// instanceKey decodes the Key of an Instance.
type instanceKey struct{ value cty.Value }

func (k *instanceKey) UnmarshalJSON(raw []byte) error {
	if isNull(raw) {
		return nil
	}
	if index, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
		k.value = cty.NumberIntVal(index)
		return nil
	}
	var key string
	err := json.Unmarshal(raw, &key)
	k.value = cty.StringVal(key)
	return err
}

// storedInstance is an instance as any form of state holds it. Most are of no use, so the attributes are not yet decoded.
type storedInstance struct {
	Instance
	attributes          json.RawMessage
	isFlatmap           bool
	tainted             bool
	createBeforeDestroy bool
	// A raw state says what is sensitive with paths, and `show -json` with a value of the same shape.
	sensitivePaths json.RawMessage
	sensitiveShape json.RawMessage
}

func (s storedInstance) decode() (attributes declared.Values, sensitive *mask, err error) {
	attributes, err = decodeAttributes(s.attributes)
	if err == nil && s.isFlatmap {
		attributes, err = unflatten(attributes, 0)
	}
	if err != nil {
		return nil, nil, err
	}
	if s.sensitivePaths != nil {
		sensitive, err = parsePaths(s.sensitivePaths)
	} else {
		sensitive, err = parseMask(s.sensitiveShape)
	}
	return attributes, sensitive, err
}

// decodeAttributes returns nil where there is no object.
func decodeAttributes(raw json.RawMessage) (declared.Values, error) {
	if isNull(raw) {
		return nil, nil
	}
	var attributes declared.Values
	err := attributes.UnmarshalJSON(raw)
	return attributes, err
}

func isNull(raw json.RawMessage) bool { return len(raw) == 0 || string(raw) == "null" }

// contents is what is kept of some instances: the resources that checks use, and the instances that the caller asked for.
type contents struct {
	resources []*declared.Resource
	instances []Instance
}

// addModule adds the contents of a module. Its address may come after them in the file, so they do not have it yet.
func (c *contents) addModule(address string, module contents) {
	for _, r := range module.resources {
		if address != "" {
			r.Address = address + "." + r.Address
		}
		c.resources = append(c.resources, r)
	}
	for _, i := range module.instances {
		i.Module = address
		c.instances = append(c.instances, i)
	}
}

// keep decodes an instance if there is a use for it, and adds it to kept.
func (d *document) keep(s storedInstance, kept *contents) error {
	d.hasInstances = true
	d.noteTagsAll(s.Type, s.attributes)
	forChecks := resource.Wanted(s.Type, s.Data)
	forCaller := d.wantsInstances != nil && d.wantsInstances(s.Type)
	if !forChecks && !forCaller {
		return nil
	}
	attributes, sensitive, err := s.decode()
	if err != nil {
		return err
	}
	attributes = sensitive.markSensitive(attributes)
	if forCaller {
		s.Attributes = hideSensitive(resource.MarkSensitiveCopies(s.Type, attributes))
		kept.instances = append(kept.instances, s.Instance)
	}
	if !forChecks {
		return nil
	}
	if state := resource.Reduce(s.Type, attributes); state != nil {
		kept.resources = append(kept.resources, &declared.Resource{
			Address:             s.address(),
			Type:                s.Type,
			Data:                s.Data,
			Tainted:             s.tainted,
			CreateBeforeDestroy: s.createBeforeDestroy,
			State:               state,
		})
	}
	return nil
}

// hideSensitive returns attributes with each marked part unknown.
func hideSensitive(attributes declared.Values) declared.Values {
	hidden := make(declared.Values, len(attributes))
	for name, attribute := range attributes {
		hidden[name], _ = cty.Transform(attribute, func(_ cty.Path, v cty.Value) (cty.Value, error) {
			if v.IsMarked() {
				return declared.Unknown, nil
			}
			return v, nil
		})
	}
	return hidden
}

// noteTagsAll looks for tags_all in any AWS resource, kept or not, until it has found one.
func (d *document) noteTagsAll(resourceType string, attributes json.RawMessage) {
	if d.source.HasTagsAll || !strings.HasPrefix(resourceType, "aws_") || !bytes.Contains(attributes, []byte(`"tags_all`)) {
		return
	}
	var keys map[string]ignored
	if json.Unmarshal(attributes, &keys) != nil {
		return
	}
	_, nested := keys["tags_all"]
	_, flat := keys["tags_all."+mapCount]
	d.source.HasTagsAll = nested || flat
}
