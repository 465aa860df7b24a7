package terraform

import (
	"fmt"
	"testing"
)

func TestConditions(t *testing.T) {
	for aggregate, want := range map[string]string{
		`"config_addr":"a.b","status":"pass","objects":null`:                                             `[]`,
		`"config_addr":"a.b","status":"unknown","objects":null`:                                          `[{a.b unknown [] true}]`,
		`"address":{"to_display":"a.b"},"status":"error"`:                                                `[{a.b error [] true}]`,
		`"config_addr":"a.b","status":"unknown","objects":[{"object_addr":"a.b[0]","status":"unknown"}]`: `[{a.b[0] unknown [] false}]`,
		`"config_addr":"a.b","status":"error","objects":[{"object_addr":"a.b[0]","status":"pass"}]`:      `[{a.b[0] pass [] false} {a.b error [] true}]`,
	} {
		source := mustRead(t, `{"version":4,"check_results":[{`+aggregate+`}]}`)
		if got := fmt.Sprint(source.Conditions); got != want {
			t.Errorf("%s: got %s, want %s", aggregate, got, want)
		}
	}
}

func TestWhenNoConditionsProvesNothing(t *testing.T) {
	const (
		raw   = `"version":4,"resources":[{"mode":"managed","type":"a","name":"b","instances":[{}]}],`
		shown = `"format_version":"1.0","values":{"root_module":{"resources":[{"type":"a","name":"b"}]}},`
		plan  = `"format_version":"1.1","resource_changes":[],`
	)
	for keys, want := range map[string]bool{
		raw + `"terraform_version":"1.9.0","check_results":[]`:   false,
		raw + `"terraform_version":"1.9.0","check_results":null`: true,
		raw + `"terraform_version":"1.2.9"`:                      true,
		`"version":4,"resources":[],"check_results":null`:        false,
		shown + `"terraform_version":"1.9.0"`:                    true,
		shown + `"terraform_version":"1.9.0","checks":[]`:        false,
		plan + `"terraform_version":"1.2.9"`:                     true,
		plan + `"terraform_version":"1.3.0-beta1"`:               false,
	} {
		if got := mustRead(t, "{"+keys+"}").ConditionsUnrecorded; got != want {
			t.Errorf("%s: got %v", keys, got)
		}
	}
}
