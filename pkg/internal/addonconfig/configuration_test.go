package addonconfig

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
)

const mixed = `{"replicaCount": 731, "debug": true, "env": {"TOKEN": "hunter2"}, "unset": null,
	"controller": {"nodeSelector": {"team": "ledger"}, "tolerations": [{"key": "b"}, {"key": "a"}]}}`

func sensitive(text string) Configuration {
	c := Parse(text)
	c.Sensitive = true
	return c
}

// saved returns a configuration as an inventory holds it, and as it is read back.
func saved(t *testing.T, c Configuration) (string, Configuration) {
	t.Helper()
	data, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	var back Configuration
	if err := json.Unmarshal(data, &back); err != nil {
		t.Fatal(err)
	}
	return string(data), back
}

func TestOnlySchedulingKeysAreSaved(t *testing.T) {
	for text, want := range map[string]string{
		mixed: `{"scheduling":{"controller":{"nodeSelector":{"team":"ledger"},"tolerations":[{"key":"b"},{"key":"a"}]}},"partial":true}`,
		"":    `{}`,

		"\ufeffkind: DaemonSet\ncomputeType: Fargate\nenabled: true": `{"scheduling":{"computeType":"Fargate","enabled":true,"kind":"DaemonSet"}}`,
		"kind: hunter2\ncomputeType: hunter2\nenabled: hunter2":      `{"partial":true}`,

		`["hunter2"]`: `{"unparsable":true}`,
		`{"hunter2`:   `{"unparsable":true}`,
	} {
		if got, _ := saved(t, Parse(text)); got != want {
			t.Errorf("%s is saved as %s, want %s", text, got, want)
		}
	}
}

func TestWhole(t *testing.T) {
	const scheduling = `{"tolerations": []}`
	for name, tc := range map[string]struct {
		configuration Configuration
		inMemory      bool
		onceSaved     bool
	}{
		"empty":               {configuration: Parse(""), inMemory: true, onceSaved: true},
		"scheduling keys":     {configuration: Parse(scheduling), inMemory: true, onceSaved: true},
		"other keys":          {configuration: Parse(mixed), inMemory: true},
		"sensitive":           {configuration: sensitive(scheduling), inMemory: true},
		"sensitive and empty": {configuration: sensitive(""), inMemory: true},
		"unparsable":          {configuration: Parse("[")},
	} {
		if _, got := tc.configuration.Whole(); got != tc.inMemory {
			t.Errorf("%s: whole in memory is %v", name, got)
		}
		_, back := saved(t, tc.configuration)
		if _, got := back.Whole(); got != tc.onceSaved {
			t.Errorf("%s: whole once saved is %v", name, got)
		}
	}
}

func TestSettingsShowAllButFreeText(t *testing.T) {
	got := Parse(mixed).Comparable().Settings
	want := map[string]string{
		"replicaCount":            "731",
		"debug":                   "true",
		"env.TOKEN":               hide(`"hunter2"`),
		"controller.nodeSelector": `{"team":"ledger"}`,
		"controller.tolerations":  `[{"key":"a"},{"key":"b"}]`,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoValueOfASensitiveConfigurationIsSaved(t *testing.T) {
	markedLate := Parse(mixed).Comparable()
	markedLate.Sensitive = true
	for _, c := range []Configuration{sensitive(mixed), sensitive(mixed).Comparable(), markedLate} {
		text, _ := saved(t, c)
		for _, value := range []string{`"731"`, `"true"`, "hunter2", "ledger", "team", "scheduling"} {
			if strings.Contains(text, value) {
				t.Errorf("%s is in %s", value, text)
			}
		}
	}
}

func TestSensitiveConfigurationsCompareSettingBySetting(t *testing.T) {
	_, before := saved(t, sensitive(mixed).Comparable())
	after := sensitive(`
replicaCount: 732
debug: true
env: {TOKEN: hunter2}
controller: {tolerations: [{key: a}, {key: b}], nodeSelector: {team: ledger}}`).Comparable()
	if len(after.Settings) != 5 {
		t.Fatalf("settings: %v", after.Settings)
	}
	for path, value := range after.Settings {
		differs := value != before.Settings[path]
		if differs != (path == "replicaCount") || !strings.HasPrefix(value, "hidden:") {
			t.Errorf("%s was %s and is %s", path, before.Settings[path], value)
		}
	}
}
