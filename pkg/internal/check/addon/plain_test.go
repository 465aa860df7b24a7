package addon

import (
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

func TestOnlyWhatHasNoFreeTextIsPlain(t *testing.T) {
	schema, err := compile(`{
		"$defs": {"level": {"enum": ["debug", "info"]}},
		"properties": {
			"any": {},
			"level": {"$ref": "#/$defs/level"},
			"levels": {"items": {"allOf": [{"$ref": "#/$defs/level"}]}},
			"mode": {"oneOf": [{"const": "fast"}, {"type": "string"}]}
		}}`)
	if err != nil {
		t.Fatal(err)
	}
	for want, documents := range map[bool][]string{
		true: {
			`any: [3, true, null, "", "false", "10", "0.5", "25%", 100m, 1.5Gi, IfNotPresent]`,
			`any: {type: RollingUpdate, rollingUpdate: {maxUnavailable: "10%"}}`,
			`any: {limits: {cpu: "1", memory: 300Mi}}`,
			`any: {limits: {memory: "268435456"}, requests: {cpu: ".5", memory: 262144Ki}}`,
			`any: [INFO, standard]`,
			`any: {nodeSelector: {team: ledger}, tolerations: [{key: a}], kind: DaemonSet}`,
			`{level: debug, levels: [info], mode: fast}`,
		},
		false: {
			`any: hunter2`,
			`any: [1, hunter2]`,
			`any: "4111111111111111"`,
			`any: "123456"`,
			`any: "12e345"`,
			`any: 9f86d081`,
			`any: "1\n"`,
			`any: fast`,
			`any: {limits: {memory: hunter2}}`,
			`any: {hunter2: true}`,
			`any: {affinity: hunter2}`,
			`level: hunter2`,
			`levels: [info, hunter2]`,
			`mode: hunter2`,
		},
	} {
		for _, text := range documents {
			doc, readable := addonconfig.Parse(text).Whole()
			if !readable || schema.isPlain(doc) != want {
				t.Errorf("%s: want plain to be %v", text, want)
			}
		}
	}
}
