package nodes

import (
	"encoding/json"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/userdata"
)

type object = map[string]any

func plannedResource(address, resourceType, action string, after object) *declared.Resource {
	values, _ := declared.AsObject(declared.FromJSON(after))
	r := &declared.Resource{
		Address: address,
		Type:    resourceType,
		Change:  &declared.Change{Actions: []string{action}, After: &declared.Attributes{Values: values}},
	}
	if action != "create" {
		r.State = r.Change.After
	}
	return r
}

func TestAPlannedGroupFindsItsTemplate(t *testing.T) {
	template := func(address, action string, after object) *declared.Resource {
		r := plannedResource(address, plannedTemplateType, action, after)
		r.Change.After.UserData = &userdata.Facts{}
		return r
	}
	existing := template("aws_launch_template.old", "no-op", object{"id": "lt-old", "name": "old", "latest_version": json.Number("5")})
	inA := template("module.a.aws_launch_template.this", "create", object{"name": "a"})
	inB := template("module.b.aws_launch_template.this", "create", object{"name": "b"})
	plan := &declared.Source{Resources: []*declared.Resource{existing, inA, inB}}

	for _, c := range []struct {
		name   string
		module string
		ref    object
		want   *declared.Resource
	}{
		{name: "by id", ref: object{"id": "lt-old", "version": "5"}, want: existing},
		{name: "by name", ref: object{"name": "a", "version": "1"}, want: inA},
		{name: "at its latest version", ref: object{"id": "lt-old", "version": "$Latest"}, want: existing},
		{name: "as the only new one in its module", module: "module.b.", ref: object{}, want: inB},
		{name: "not at an older version", ref: object{"id": "lt-old", "version": "4"}},
		{name: "not outside the plan", ref: object{"id": "lt-other"}},
		{name: "not among several new ones", ref: object{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			group := plannedResource(c.module+PlannedType+".app", PlannedType, "create", object{"launch_template": []any{c.ref}})
			g := Planned(plan, group, newEstate().reader())
			got, err := g.UserData()
			_, systemErr := g.System()
			if c.want == nil {
				equal(t, "skipped", err != nil && systemErr != nil && Failures(err) == nil, true)
				return
			}
			if got != c.want.Change.After.UserData || err != nil || systemErr != nil {
				t.Errorf("want the user data of %s, got another, %v and %v", c.want.Address, err, systemErr)
			}
		})
	}
}
