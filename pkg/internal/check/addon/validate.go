package addon

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

// configured is a list of tolerations as a user wrote it. Add-on schemas accept nearly anything here; the API server does not.
type configured struct {
	// valid holds the entries that Kubernetes accepts as they are.
	valid tolerations
	// repaired holds every entry that can be saved, each as it was most narrowly meant.
	repaired tolerations
	faults   []string
}

// readTolerations holds a configured list against Kubernetes' rules. path names it in the faults.
func readTolerations(value any, path string) configured {
	entries, isList := value.([]any)
	var c configured
	if !isList {
		c.faults, entries = []string{path + " must be a list."}, []any{value}
	}
	for i, entry := range entries {
		t, faults, usable := readToleration(entry)
		if usable {
			c.repaired = append(c.repaired, t)
		}
		if faults == nil && isList {
			c.valid = append(c.valid, t)
		}
		for _, fault := range faults {
			c.faults = append(c.faults, fmt.Sprintf("%s[%d]: %s.", path, i, fault))
		}
	}
	return c
}

var (
	fieldNames  = []string{"key", "operator", "value", "effect", "tolerationSeconds"}
	effectNames = []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}
)

// meant returns the name that text stands for, whatever its case and underscores, or "".
func meant(text string, names ...string) string {
	for _, name := range names {
		if strings.EqualFold(strings.ReplaceAll(text, "_", ""), name) {
			return name
		}
	}
	return ""
}

// readFields returns an entry's fields as text, under their proper names.
func readFields(entry addonconfig.Document) (fields map[string]string, faults []string) {
	fields = map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(entry)) {
		name := meant(key, fieldNames...)
		if name != key {
			faults = append(faults, fmt.Sprintf("%q is not a field of a toleration", key))
		}
		if name == "" || entry[key] == nil {
			continue
		}
		fields[name] = fmt.Sprint(entry[key])
		if _, isText := entry[key].(string); isText && name == "tolerationSeconds" {
			faults = append(faults, name+" must be a number")
		} else if !isText && name != "tolerationSeconds" {
			faults = append(faults, name+" must be a string, in quotes")
		}
	}
	return fields, faults
}

func readToleration(entry any) (t corev1.Toleration, faults []string, usable bool) {
	object, isObject := entry.(addonconfig.Document)
	if !isObject {
		return t, []string{"an entry must be an object"}, false
	}
	fields, faults := readFields(object)
	fault := func(format string, text string) { faults = append(faults, fmt.Sprintf(format, text)) }
	t.Key, t.Value, usable = fields["key"], fields["value"], true

	effect := meant(fields["effect"], effectNames...)
	if effect != fields["effect"] {
		fault("effect %q is not NoSchedule, PreferNoSchedule or NoExecute", fields["effect"])
		usable = effect != "" // with no effect it would tolerate them all
	}
	operator := meant(fields["operator"], "Exists", "Equal")
	if operator != fields["operator"] {
		fault("operator %q is not Exists or Equal", fields["operator"])
		if operator == "" && t.Value == "" && t.Key != "" {
			operator = "Exists"
		}
		if effect == "" {
			effect = meant(fields["operator"], effectNames...)
		}
	}
	if operator == "Exists" && t.Value != "" {
		fault("operator Exists takes no value, but has %q", t.Value)
		operator = "Equal"
	}
	if text, timed := fields["tolerationSeconds"]; timed {
		seconds, err := strconv.ParseInt(text, 10, 64)
		if err != nil || effect != "NoExecute" {
			fault("tolerationSeconds %s needs a whole number and the effect NoExecute", text)
		}
		if err == nil && (effect == "NoExecute" || effect == "") {
			t.TolerationSeconds, effect = &seconds, "NoExecute"
		}
	}
	switch {
	case t.Key == "" && operator != "Exists":
		faults, usable = append(faults, "an empty key needs the operator Exists"), false
	case t.Key != "" && len(content.IsLabelKey(t.Key)) > 0:
		fault("%q is not a taint's key", t.Key)
		usable = false
	case len(content.IsLabelValue(t.Value)) > 0:
		fault("%q is not a taint's value", t.Value)
		usable = false
	}
	t.Operator, t.Effect = corev1.TolerationOperator(operator), corev1.TaintEffect(effect)
	return t, faults, usable
}

// asDocument gives tolerations the form that they have in a decoded configuration.
func asDocument(list tolerations) []any {
	text, _ := json.Marshal(addonconfig.Document{"tolerations": append(tolerations{}, list...)})
	entries, _ := addonconfig.Parse(string(text)).Scheduling["tolerations"].([]any)
	return entries
}
