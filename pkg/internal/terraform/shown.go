package terraform

import "encoding/json"

// shownReader reads a state as `show -json` writes it, on its own or inside a plan.
type shownReader struct {
	*document
	target *contents
	// onlyData is set for a plan's prior state, whose managed resources are only counted: the plan's changes have them too.
	onlyData bool
}

func (d *document) readShownState() error {
	return shownReader{document: d, target: &d.kept}.readValues()
}

func (d *document) readPriorState() error {
	return d.member("values", shownReader{document: d, target: &d.priorData, onlyData: true}.readValues)
}

func (s shownReader) readValues() error { return s.member("root_module", s.readModule) }

// readModule builds addresses from their parts, since Terraform 0.12 leaves the module and the index out of a resource's.
func (s shownReader) readModule() error {
	var address string
	var kept contents
	err := s.object(func(key string) error {
		switch key {
		case "address":
			return s.Decode(&address)
		case "resources":
			return s.array(func() error { return s.readResource(&kept) })
		case "child_modules":
			return s.array(s.readModule)
		}
		return s.skip()
	})
	s.target.addModule(address, kept)
	return err
}

func (s shownReader) readResource(kept *contents) error {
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
	if err := s.Decode(&r); err != nil || r.Deposed != "" {
		return err
	}
	if s.onlyData && r.Mode != dataMode {
		s.noteTagsAll(r.Type, r.Values)
		s.unplanned[r.Type]++
		return nil
	}
	return s.keep(storedInstance{
		Instance: Instance{
			Type: r.Type,
			Name: r.Name,
			Data: r.Mode == dataMode,
			Key:  r.Key.value,
		},
		attributes:     r.Values,
		tainted:        r.Tainted,
		sensitiveShape: r.Sensitive,
	}, kept)
}
