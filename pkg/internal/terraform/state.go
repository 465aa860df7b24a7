package terraform

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

type instanceV4 struct {
	Key                 instanceKey     `json:"index_key"`
	Status              string          `json:"status"`
	Deposed             string          `json:"deposed"`
	Attributes          json.RawMessage `json:"attributes"`
	Flat                json.RawMessage `json:"attributes_flat"`
	Sensitive           json.RawMessage `json:"sensitive_attributes"`
	CreateBeforeDestroy bool            `json:"create_before_destroy"`
}

func (d *document) resourceV4() error {
	return d.inModule(func() (string, error) {
		var module, mode, resourceType, name string
		// Instances wait here only if they come before the keys that name them, as when keys are sorted.
		var waiting []instanceV4
		add := func(i instanceV4) error {
			return d.addV4(Instance{Type: resourceType, Name: name, Data: mode == "data"}, i)
		}
		header := map[string]*string{"module": &module, "mode": &mode, "type": &resourceType, "name": &name}
		err := d.object(func(key string) error {
			if field := header[key]; field != nil {
				return d.Decode(field)
			}
			if key != "instances" {
				return d.skip()
			}
			return d.array(func() error {
				var i instanceV4
				if err := d.Decode(&i); err != nil {
					return err
				}
				if mode == "" || resourceType == "" || name == "" {
					waiting = append(waiting, i)
					return nil
				}
				return add(i)
			})
		})
		if err == nil && len(waiting) > 0 && (resourceType == "" || name == "") {
			err = errShape
		}
		for i := 0; err == nil && i < len(waiting); i++ {
			err = add(waiting[i])
		}
		return module, err
	})
}

func (d *document) addV4(of Instance, i instanceV4) error {
	if i.Deposed != "" {
		return nil
	}
	of.Key = i.Key.value
	s := stored{
		Instance: of, values: i.Attributes, tainted: i.Status == "tainted", createBeforeDestroy: i.CreateBeforeDestroy,
		hide: func(values addonconfig.Document) error { return hidePaths(values, i.Sensitive) },
	}
	if len(i.Attributes) == 0 || string(i.Attributes) == "null" {
		s.values, s.flat = i.Flat, true
	}
	return d.add(s)
}

func (d *document) moduleV3() error {
	return d.inModule(func() (string, error) {
		var path []string
		err := d.object(func(key string) error {
			switch key {
			case "path":
				return d.Decode(&path)
			case "resources":
				return d.object(d.resourceV3)
			}
			return d.skip()
		})
		if len(path) < 2 { // the first step is "root"
			return "", err
		}
		return "module." + strings.Join(path[1:], ".module."), err
	})
}

// resourceV3 reads the resource under a key of the form [data.]type.name[.index].
func (d *document) resourceV3(key string) error {
	var resource struct {
		Primary *struct {
			Attributes json.RawMessage `json:"attributes"`
			Tainted    bool            `json:"tainted"`
		} `json:"primary"`
	}
	if err := d.Decode(&resource); err != nil || resource.Primary == nil {
		return err
	}
	key, data := strings.CutPrefix(key, "data.")
	parts := strings.SplitN(key, ".", 3)
	if len(parts) < 2 {
		return errShape
	}
	of := Instance{Type: parts[0], Name: parts[1], Data: data}
	if len(parts) == 3 {
		index, err := strconv.Atoi(parts[2])
		if err != nil {
			return errShape
		}
		of.Key = index
	}
	return d.add(stored{Instance: of, values: resource.Primary.Attributes, flat: true, tainted: resource.Primary.Tainted})
}
