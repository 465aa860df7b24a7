package terraform

import (
	"bytes"
	"encoding/json"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

func (d *document) configuration(key string) error {
	switch key {
	case "root_module":
		return d.member("variables", func() error { return d.Decode(&d.declared) })
	}
	return d.skip()
}

// inputs returns a plan's root variables. A plan holds sensitive ones in clear, so those become Unknown.
func (d *document) inputs() addonconfig.Document {
	var variables map[string]struct{ Value any }
	decoder := json.NewDecoder(bytes.NewReader(d.variables))
	decoder.UseNumber()
	if decoder.Decode(&variables) != nil || len(variables) == 0 {
		return nil
	}
	inputs := addonconfig.Document{}
	for name, variable := range variables {
		if inputs[name] = variable.Value; d.declared[name].Sensitive {
			inputs[name] = declared.LegacyUnknown
		}
	}
	return inputs
}
