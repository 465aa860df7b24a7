package terraform

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/attributes"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

type change struct {
	Actions         []string        `json:"actions"`
	Before          json.RawMessage `json:"before"`
	After           json.RawMessage `json:"after"`
	AfterUnknown    json.RawMessage `json:"after_unknown"`
	BeforeSensitive json.RawMessage `json:"before_sensitive"`
	AfterSensitive  json.RawMessage `json:"after_sensitive"`
	ReplacePaths    [][]any         `json:"replace_paths"`
}

func (d *document) resourceChange() error {
	var r struct {
		Address string `json:"address"`
		Mode    string `json:"mode"`
		Type    string `json:"type"`
		Deposed string `json:"deposed"`
		Reason  string `json:"action_reason"`
		Change  change `json:"change"`
	}
	if err := d.Decode(&r); err != nil || r.Deposed != "" {
		return err
	}
	c := r.Change
	for _, values := range []json.RawMessage{c.Before, c.After, c.AfterUnknown} {
		d.noteTagsAll(r.Type, values)
	}
	if !attributes.Wanted(r.Type, r.Mode == "data") {
		return nil
	}
	before, err := changeSide(c.Before, c.BeforeSensitive, nil)
	if err != nil {
		return err
	}
	after, err := changeSide(c.After, c.AfterSensitive, c.AfterUnknown)
	if err != nil {
		return err
	}
	resource := &inventory.Resource{
		Address: r.Address, Type: r.Type, Data: r.Mode == "data", Tainted: r.Reason == "replace_because_tainted",
		CreateBeforeDestroy: slices.Equal(c.Actions, []string{"create", "delete"}),
		Change:              &inventory.Change{Actions: c.Actions, Reason: r.Reason, ReplacedBy: firstSteps(c.ReplacePaths)},
	}
	if before != nil {
		resource.State = attributes.Reduce(r.Type, before)
	}
	if after != nil {
		resource.Change.After = attributes.Reduce(r.Type, after)
	}
	if resource.State == nil && resource.Change.After == nil && (before != nil || after != nil) {
		return nil
	}
	if after != nil { // a nil After would say that the plan deletes the resource
		resource.Change.After = cmp.Or(resource.Change.After, &inventory.Attributes{})
	}
	d.source.Resources = append(d.source.Resources, resource)
	return nil
}

// changeSide decodes the before or after of a change, which is nil where there is no object.
func changeSide(raw, sensitive, unknown json.RawMessage) (inventory.Document, error) {
	values, err := decodeValues(raw)
	if err != nil || values == nil {
		return nil, err
	}
	guarded := selfGuarded(values)
	if err := applyMarks(values, sensitive, false); err != nil {
		return nil, err
	}
	maps.Copy(values, guarded)
	return values, applyMarks(values, unknown, true)
}

func firstSteps(paths [][]any) []string {
	var names []string
	seen := map[string]bool{}
	for _, path := range paths {
		if len(path) == 0 {
			continue
		}
		if name, ok := path[0].(string); ok && !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

// providers joins the constraints that modules put on the AWS provider, since one version has to meet them all.
func (d *document) providers() error {
	constraints := map[string]bool{}
	err := d.object(func(string) error {
		var p struct {
			Name       string `json:"name"`
			FullName   string `json:"full_name"`
			Constraint string `json:"version_constraint"`
		}
		if err := d.Decode(&p); err != nil {
			return err
		}
		if p.Constraint != "" && (strings.HasSuffix(p.FullName, "/aws") || (p.FullName == "" && p.Name == "aws")) {
			constraints[p.Constraint] = true
		}
		return nil
	})
	d.source.AWSConstraint = strings.Join(slices.Sorted(maps.Keys(constraints)), ", ")
	return err
}

// addPriorData adds the data sources that were read while planning, which have no change.
func (d *document) addPriorData() {
	changed := map[string]bool{}
	for _, resource := range d.source.Resources {
		changed[resource.Address] = true
	}
	for _, resource := range d.priorData {
		if !changed[resource.Address] {
			d.source.Resources = append(d.source.Resources, resource)
		}
	}
}
