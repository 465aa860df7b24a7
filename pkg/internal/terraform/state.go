package terraform

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// dataMode is the mode of a data source, in states and plans alike.
const dataMode = "data"

// resourceV4 is an item of the resources of a version 4 state, without its instances.
type resourceV4 struct {
	module, mode, resourceType, name string
}

type instanceV4 struct {
	Key                 instanceKey     `json:"index_key"`
	Status              string          `json:"status"`
	Deposed             string          `json:"deposed"`
	Attributes          json.RawMessage `json:"attributes"`
	Flatmap             json.RawMessage `json:"attributes_flat"`
	Sensitive           json.RawMessage `json:"sensitive_attributes"`
	CreateBeforeDestroy bool            `json:"create_before_destroy"`
}

func (d *document) readResourceV4() error {
	var r resourceV4
	var kept contents
	// Instances wait here only if they come before the keys that name them, as they do when keys are sorted.
	var waiting []instanceV4
	readInstance := func() error {
		var i instanceV4
		if err := d.Decode(&i); err != nil || i.Deposed != "" {
			return err
		}
		if r.mode == "" || !r.isNamed() {
			waiting = append(waiting, i)
			return nil
		}
		return d.keep(r.stored(i), &kept)
	}
	err := d.object(func(key string) error {
		switch key {
		case "module":
			return d.Decode(&r.module)
		case "mode":
			return d.Decode(&r.mode)
		case "type":
			return d.Decode(&r.resourceType)
		case "name":
			return d.Decode(&r.name)
		case "instances":
			return d.array(readInstance)
		}
		return d.skip()
	})
	if err != nil {
		return err
	}
	if len(waiting) > 0 && !r.isNamed() {
		return errShape
	}
	for _, i := range waiting {
		if err := d.keep(r.stored(i), &kept); err != nil {
			return err
		}
	}
	d.kept.addModule(r.module, kept)
	return nil
}

func (r resourceV4) isNamed() bool { return r.resourceType != "" && r.name != "" }

func (r resourceV4) stored(i instanceV4) storedInstance {
	s := storedInstance{
		Instance: Instance{
			Type: r.resourceType,
			Name: r.name,
			Data: r.mode == dataMode,
			Key:  i.Key.value,
		},
		attributes:          i.Attributes,
		tainted:             i.Status == "tainted",
		createBeforeDestroy: i.CreateBeforeDestroy,
		sensitivePaths:      i.Sensitive,
	}
	// An instance that no provider has written since the state was upgraded from version 3 is still flat.
	if isNull(i.Attributes) {
		s.attributes = i.Flatmap
		s.isFlatmap = true
	}
	return s
}

func (d *document) readModuleV3() error {
	var path []string
	var kept contents
	err := d.object(func(key string) error {
		switch key {
		case "path":
			return d.Decode(&path)
		case "resources":
			return d.object(func(key string) error { return d.readResourceV3(key, &kept) })
		}
		return d.skip()
	})
	var address string
	if len(path) > 1 { // the first step is "root"
		address = "module." + strings.Join(path[1:], ".module.")
	}
	d.kept.addModule(address, kept)
	return err
}

func (d *document) readResourceV3(key string, kept *contents) error {
	var r struct {
		Primary *struct {
			Attributes json.RawMessage `json:"attributes"`
			Tainted    bool            `json:"tainted"`
		} `json:"primary"`
	}
	if err := d.Decode(&r); err != nil || r.Primary == nil {
		return err
	}
	instance, err := parseKeyV3(key)
	if err != nil {
		return err
	}
	return d.keep(storedInstance{
		Instance:   instance,
		attributes: r.Primary.Attributes,
		isFlatmap:  true,
		tainted:    r.Primary.Tainted,
	}, kept)
}

// parseKeyV3 reads a key of the form [data.]type.name[.index].
func parseKeyV3(key string) (Instance, error) {
	key, isData := strings.CutPrefix(key, "data.")
	parts := strings.SplitN(key, ".", 3)
	if len(parts) < 2 {
		return Instance{}, errShape
	}
	instance := Instance{Type: parts[0], Name: parts[1], Data: isData}
	if len(parts) == 3 {
		index, err := strconv.ParseInt(parts[2], 10, 64)
		if err != nil {
			return Instance{}, errShape
		}
		instance.Key = cty.NumberIntVal(index)
	}
	return instance, nil
}
