package terraform

import (
	"bytes"
	"encoding/json"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// rootVariables is what a plan says of the root module's variables. It has their values and their blocks under two keys.
type rootVariables struct {
	// values is decoded only once the file has proved to be a plan.
	values json.RawMessage
	blocks map[string]struct {
		Sensitive bool `json:"sensitive"`
	}
}

// readConfiguration reads a plan's configuration, for the one thing that only it says: which variables are sensitive.
func (d *document) readConfiguration() error {
	return d.member("root_module", func() error {
		return d.member("variables", d.into(&d.variables.blocks))
	})
}

// inputs returns the variables' values. A plan holds sensitive ones in clear, so those are made unknown here.
func (v rootVariables) inputs() declared.Values {
	var variables map[string]struct {
		Value any `json:"value"`
	}
	if newStream(bytes.NewReader(v.values)).Decode(&variables) != nil {
		return nil
	}
	inputs := declared.Values{}
	for name, variable := range variables {
		if v.blocks[name].Sensitive {
			inputs[name] = declared.Unknown
		} else {
			inputs[name] = declared.FromJSON(variable.Value)
		}
	}
	return inputs
}
