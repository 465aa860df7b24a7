package terraform

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// resourceChange is an item of a plan's resource_changes.
type resourceChange struct {
	Address string `json:"address"`
	Mode    string `json:"mode"`
	Type    string `json:"type"`
	Deposed string `json:"deposed"`
	Reason  string `json:"action_reason"`
	Change  change `json:"change"`
}

type change struct {
	Actions         []string        `json:"actions"`
	Before          json.RawMessage `json:"before"`
	After           json.RawMessage `json:"after"`
	AfterUnknown    json.RawMessage `json:"after_unknown"`
	BeforeSensitive json.RawMessage `json:"before_sensitive"`
	AfterSensitive  json.RawMessage `json:"after_sensitive"`
	// ReplacePaths mixes names and indices.
	ReplacePaths [][]any `json:"replace_paths"`
}

func (d *document) readResourceChange() error {
	var r resourceChange
	if err := d.Decode(&r); err != nil || r.Deposed != "" {
		return err
	}
	if r.Mode != dataMode && !isNull(r.Change.Before) {
		d.unplanned[r.Type]--
	}
	d.noteTagsAll(r.Type, r.Change.Before)
	d.noteTagsAll(r.Type, r.Change.After)
	d.noteTagsAll(r.Type, r.Change.AfterUnknown)
	if !resource.Wanted(r.Type, r.Mode == dataMode) {
		return nil
	}
	before, after, err := r.Change.decode()
	if err != nil {
		return err
	}
	if reduced := r.reduce(before, after); reduced != nil {
		d.kept.resources = append(d.kept.resources, reduced)
	}
	return nil
}

// decode returns the attributes on both sides of a change. A side on which there is no object is nil.
func (c change) decode() (before, after declared.Values, err error) {
	before, beforeErr := decodeAttributes(c.Before)
	after, afterErr := decodeAttributes(c.After)
	unknown, unknownErr := parseMask(c.AfterUnknown)
	sensitive, sensitiveErr := c.sensitive()
	if err := errors.Join(beforeErr, afterErr, unknownErr, sensitiveErr); err != nil {
		return nil, nil, err
	}
	if before != nil {
		before = sensitive.markSensitive(before)
	}
	if after != nil {
		after = sensitive.markSensitive(unknown.fillUnknown(after))
	}
	return before, after, nil
}

func (c change) sensitive() (*mask, error) {
	before, beforeErr := parseMask(c.BeforeSensitive)
	after, afterErr := parseMask(c.AfterSensitive)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	if isNull(c.Before) || isNull(c.After) {
		return union(before, after), nil
	}
	return onEitherSide(before, after), nil
}

// reduce returns what checks use of a change, or nil if they have no use for either side of it.
func (r resourceChange) reduce(before, after declared.Values) *declared.Resource {
	reduced := &declared.Resource{
		Address:             r.Address,
		Type:                r.Type,
		Data:                r.Mode == dataMode,
		Tainted:             r.Reason == "replace_because_tainted",
		CreateBeforeDestroy: slices.Equal(r.Change.Actions, []string{"create", "delete"}),
		Change: &declared.Change{
			Actions:    r.Change.Actions,
			Reason:     r.Reason,
			ReplacedBy: firstSteps(r.Change.ReplacePaths),
		},
	}
	if before != nil {
		reduced.State = resource.Reduce(r.Type, before)
	}
	if after != nil {
		reduced.Change.After = resource.Reduce(r.Type, after)
	}
	hasObject := before != nil || after != nil
	if hasObject && reduced.State == nil && reduced.Change.After == nil {
		return nil
	}
	if after != nil { // a nil After would say that the plan deletes the resource
		reduced.Change.After = cmp.Or(reduced.Change.After, &declared.Attributes{})
	}
	return reduced
}

// firstSteps returns the attributes at which paths start, each once.
func firstSteps(paths [][]any) []string {
	var names []string
	seen := map[string]bool{}
	for _, path := range paths {
		if len(path) == 0 {
			continue
		}
		if name, isName := path[0].(string); isName && !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// addPriorData adds the data sources that were read while planning, which have no change.
func (d *document) addPriorData() {
	changed := map[string]bool{}
	for _, r := range d.source.Resources {
		changed[r.Address] = true
	}
	for _, r := range d.priorData.resources {
		if !changed[r.Address] {
			d.source.Resources = append(d.source.Resources, r)
		}
	}
}
