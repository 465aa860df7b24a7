package terraform

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// shownValues reads a state as `show -json` writes it. Of a plan's prior state, only data sources are kept.
func (d *document) shownValues(prior bool) error {
	return d.member("root_module", func() error { return d.shownModule(prior) })
}

// shownModule builds addresses from their parts, since Terraform 0.12 leaves the module and index out of a resource's.
func (d *document) shownModule(prior bool) error {
	var module string
	var resources []*declared.Resource
	var instances []*Instance
	err := d.object(func(key string) error {
		switch key {
		case "address":
			return d.Decode(&module)
		case "resources":
			return d.array(func() error {
				resource, whole, err := d.shownResource(prior)
				if resource != nil {
					resources = append(resources, resource)
				}
				if whole != nil {
					instances = append(instances, whole)
				}
				return err
			})
		case "child_modules":
			return d.array(func() error { return d.shownModule(prior) })
		}
		return d.skip()
	})
	for _, resource := range resources {
		resource.Address = strings.TrimPrefix(module+"."+resource.Address, ".")
	}
	for _, whole := range instances {
		whole.Module = module
		d.instances = append(d.instances, *whole)
	}
	if prior {
		d.priorData = append(d.priorData, resources...)
	} else {
		d.source.Resources = append(d.source.Resources, resources...)
	}
	return err
}

func (d *document) shownResource(prior bool) (*declared.Resource, *Instance, error) {
	var r struct {
		Mode      string          `json:"mode"`
		Type      string          `json:"type"`
		Name      string          `json:"name"`
		Key       instanceKey     `json:"index"`
		Tainted   bool            `json:"tainted"`
		Deposed   string          `json:"deposed_key"`
		Values    json.RawMessage `json:"values"`
		Sensitive json.RawMessage `json:"sensitive_values"`
	}
	if err := d.Decode(&r); err != nil || r.Deposed != "" {
		return nil, nil, err
	}
	s := stored{
		Instance: Instance{Type: r.Type, Name: r.Name, Data: r.Mode == "data", Key: r.Key.value}, values: r.Values, tainted: r.Tainted,
		hide: func(values addonconfig.Document) error { return applyMarks(values, r.Sensitive, false) },
	}
	if prior && !s.Data {
		d.noteTagsAll(r.Type, r.Values)
		return nil, nil, nil
	}
	return d.load(s)
}

// check reads one item of a state's check_results, or of the checks that `show -json` writes.
func (d *document) check() error {
	type shownAddress struct {
		Display string `json:"to_display"`
	}
	var c struct {
		Objects []struct {
			Address  string   `json:"object_addr"`
			Status   string   `json:"status"`
			Messages []string `json:"failure_messages"`
		} `json:"objects"`
		Address   shownAddress `json:"address"`
		Instances []struct {
			Address  shownAddress `json:"address"`
			Status   string       `json:"status"`
			Problems []struct {
				Message string `json:"message"`
			} `json:"problems"`
		} `json:"instances"`
	}
	if err := d.Decode(&c); err != nil {
		return err
	}
	for _, object := range c.Objects {
		if object.Status == "fail" {
			d.source.Conditions = append(d.source.Conditions, declared.Condition{Status: declared.ConditionFailed, Address: object.Address, Messages: object.Messages})
		}
	}
	for _, instance := range c.Instances {
		if instance.Status != "fail" {
			continue
		}
		failed := declared.Condition{Status: declared.ConditionFailed, Address: cmp.Or(instance.Address.Display, c.Address.Display)}
		for _, problem := range instance.Problems {
			failed.Messages = append(failed.Messages, problem.Message)
		}
		d.source.Conditions = append(d.source.Conditions, failed)
	}
	return nil
}
