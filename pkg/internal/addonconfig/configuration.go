// Package addonconfig reads an EKS add-on's configuration_values.
//
// A configuration can hold passwords and tokens, so the whole of it lives in memory only. What is saved in an inventory
// is its scheduling keys, which the add-on checks need, and on request its Settings, in which drift can compare a text
// that is hashed. Of a configuration that Terraform marks as sensitive no value is saved at all.
package addonconfig

import (
	"bytes"
	"encoding/json"
	"strings"

	"sigs.k8s.io/yaml"
)

// Document is a decoded JSON or YAML object. Its numbers are json.Number, so that none is rounded.
type Document = map[string]any

// Configuration is an add-on's configuration_values. It can hold secrets, so only its scheduling keys are ever saved.
type Configuration struct {
	// Scheduling holds the keys that decide which workloads exist and where they may run.
	Scheduling Document `json:"scheduling,omitempty"`
	// Partial is set when the configuration has more than Scheduling.
	Partial bool `json:"partial,omitempty"`
	// Unparsable is set when the text is no JSON or YAML object.
	Unparsable bool `json:"unparsable,omitempty"`
	// Sensitive is set when Terraform marks the configuration as sensitive. Nothing of it may then be shown or saved.
	Sensitive bool `json:"sensitive,omitempty"`
	// Settings, which only Comparable sets, has an entry for each dotted path. A value that may be a secret is hashed.
	Settings map[string]string `json:"settings,omitempty"`
	// whole lives in memory only.
	whole Document
}

// Parse reads configuration_values, which is JSON or YAML.
func Parse(text string) Configuration {
	data := []byte(strings.TrimPrefix(text, "\ufeff"))
	if !json.Valid(data) {
		converted, err := yaml.YAMLToJSON(data)
		if err != nil {
			return Configuration{Unparsable: true} // the parser's message would quote the text
		}
		data = converted
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var whole Document
	if decoder.Decode(&whole) != nil {
		return Configuration{Unparsable: true}
	}
	if whole == nil {
		whole = Document{} // no text at all is the default configuration
	}
	scheduling, partial := schedulingKeys(whole)
	return Configuration{
		Scheduling: scheduling,
		Partial:    partial,
		whole:      whole,
	}
}

// Whole returns the entire configuration, if it is at hand. A saved inventory has it only where it is all scheduling
// keys, and is not Sensitive.
func (c Configuration) Whole() (Document, bool) {
	if c.Partial || c.Sensitive {
		return c.whole, c.whole != nil
	}
	return c.Scheduling, !c.Unparsable
}

// MarshalJSON leaves out every value of a Sensitive configuration.
func (c Configuration) MarshalJSON() ([]byte, error) {
	if c.Sensitive {
		c.Scheduling = nil
		c.Settings = hashed(c.Settings) // in case it was marked only after Comparable
	}
	type fields Configuration // which has no MarshalJSON to call in turn
	return json.Marshal(fields(c))
}
