package deprecation

import (
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/check/checktest"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

func TestDeprecatedType(t *testing.T) { checktest.Run(t, DeprecatedType) }

// A fixture cannot hold such addresses, but a state that was edited by hand can.
func TestNoMigrationQuotesAMalformedAddress(t *testing.T) {
	for _, address := range []string{"kubernetes_namespace", "kubernetes_namespace[0]", "kubernetes_namespace.a\n}\nresource {"} {
		for _, next := range []successor{{name: "kubernetes_namespace_v1"}, {}} {
			r := &declared.Resource{
				Address: address,
				State:   &declared.Attributes{Values: declared.Values{"id": declared.FromJSON("app")}},
			}
			b := block{successor: next, instances: []*declared.Resource{r}}
			if got := b.fix(&declared.Source{}); got.Migration != nil || blockAddress(r) != address {
				t.Errorf("%q is taken for an address: %+v", address, got)
			}
		}
	}
}

// Such a plan may leave out instances, which a removed block would forget and nothing would import.
func TestAPlanThatIsNotCompleteGetsNoMigration(t *testing.T) {
	b := block{
		successor: successor{name: "kubernetes_namespace_v1"},
		instances: []*declared.Resource{{
			Address: "kubernetes_namespace.team[0]",
			State:   &declared.Attributes{Values: declared.Values{"id": declared.FromJSON("red")}},
		}},
	}
	plan := &declared.Source{Kind: declared.Plan}
	if b.fix(plan).Migration == nil {
		t.Error("a complete plan gets no migration")
	}
	plan.Unevaluated = []declared.Unevaluated{{Why: "the plan is not complete"}}
	if got := b.fix(plan); got.Migration != nil {
		t.Errorf("got %+v", got)
	}
}
