package terraform

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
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
	if !resource.Wanted(r.Type, r.Mode == "data") {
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
	resource := &declared.Resource{
		Address: r.Address, Type: r.Type, Data: r.Mode == "data", Tainted: r.Reason == "replace_because_tainted",
		CreateBeforeDestroy: slices.Equal(c.Actions, []string{"create", "delete"}),
		Change:              &declared.Change{Actions: c.Actions, Reason: r.Reason, ReplacedBy: firstSteps(c.ReplacePaths)},
	}
	if before != nil {
		resource.State = reduce(r.Type, before)
	}
	if after != nil {
		resource.Change.After = reduce(r.Type, after)
	}
	if resource.State == nil && resource.Change.After == nil && (before != nil || after != nil) {
		return nil
	}
	if after != nil { // a nil After would say that the plan deletes the resource
		resource.Change.After = cmp.Or(resource.Change.After, &declared.Attributes{})
	}
	d.source.Resources = append(d.source.Resources, resource)
	return nil
}

// changeSide decodes the before or after of a change, which is nil where there is no object.
func changeSide(raw, sensitive, unknown json.RawMessage) (addonconfig.Document, error) {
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

func reduce(resourceType string, values addonconfig.Document) *declared.Attributes {
	return resource.Reduce(resourceType, declared.FromLegacy(values))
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
