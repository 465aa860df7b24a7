// Package addonconfig reads an EKS add-on's configuration_values.
package addonconfig

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/driftwatch/driftwatch/pkg/internal/secret"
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
	// Settings, which only Comparable sets, has an entry for each dotted path. A text that may be a secret is Hidden.
	Settings map[string]string `json:"settings,omitempty"`
	// whole lives in memory only.
	whole Document
}

// Parse reads configuration_values, which is JSON or YAML.
func Parse(text string) Configuration {
	data := []byte(strings.TrimPrefix(text, "\ufeff"))
	if !json.Valid(data) {
		var err error
		if data, err = yaml.YAMLToJSON(data); err != nil {
			return Configuration{Unparsable: true} // the parser's message would quote the text
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var whole Document
	if decoder.Decode(&whole) != nil {
		return Configuration{Unparsable: true}
	}
	scheduling, partial := schedulingKeys(whole)
	return Configuration{Scheduling: scheduling, Partial: partial, whole: whole}
}

// Whole returns the entire configuration. A saved inventory has it only where it is all scheduling keys.
func (c Configuration) Whole() (Document, bool) {
	if c.Partial {
		return c.whole, c.whole != nil
	}
	return c.Scheduling, !c.Unparsable
}

// Comparable returns the configuration with its Settings, which are equal for two that differ only in form.
func (c Configuration) Comparable() Configuration {
	c.Settings = map[string]string{}
	addSettings(c.Settings, c.whole, "")
	return c
}

func addSettings(settings map[string]string, doc Document, prefix string) {
	for key, value := range doc {
		text, _ := json.Marshal(value)
		switch typed := value.(type) {
		case nil:
			continue
		case Document:
			if !isSchedulingKey(key, value) {
				addSettings(settings, typed, prefix+key+".")
				continue
			}
		case json.Number, bool:
			settings[prefix+key] = string(text)
			continue
		case []any:
			if key == "tolerations" { // a set
				items := make([]json.RawMessage, len(typed))
				for i, item := range typed {
					items[i], _ = json.Marshal(item)
				}
				slices.SortFunc(items, func(a, b json.RawMessage) int { return bytes.Compare(a, b) })
				text, _ = json.Marshal(items)
			}
		}
		if settings[prefix+key] = string(text); !isSchedulingKey(key, value) {
			settings[prefix+key] = secret.Hidden + secret.Hash(string(text))
		}
	}
}

func isSchedulingKey(key string, value any) bool {
	switch key {
	case "tolerations", "nodeSelector", "affinity", "topologySpreadConstraints":
		return true
	case "tolerateAllTaints", "defaultTolerations", "enabled", "create":
		_, isSwitch := value.(bool)
		return isSwitch
	case "kind":
		return value == "DaemonSet" || value == "Deployment"
	case "computeType":
		text, _ := value.(string)
		return strings.EqualFold(text, "fargate") || strings.EqualFold(text, "ec2")
	}
	return false
}

// schedulingKeys returns the part of doc that is safe to keep, and whether anything was left out.
func schedulingKeys(doc Document) (kept Document, partial bool) {
	keep := func(key string, value any) {
		if kept == nil {
			kept = Document{}
		}
		kept[key] = value
	}
	for key, value := range doc {
		inner, isObject := value.(Document)
		switch {
		case isSchedulingKey(key, value):
			keep(key, value)
		case isObject && len(inner) > 0:
			innerKept, innerPartial := schedulingKeys(inner)
			if innerKept != nil {
				keep(key, innerKept)
			}
			partial = partial || innerPartial
		default:
			partial = true
		}
	}
	return kept, partial
}
